{# Whether a |-joined list holds a member. A blank list holds nothing. #}
{% macro has(list, member) -%}
    coalesce(position('|' || {{ member }} || '|' in '|' || {{ list }} || '|') > 0, false)
{%- endmacro %}
