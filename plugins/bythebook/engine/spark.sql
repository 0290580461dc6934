{# What dbt-spark leaves to Delta Lake, or does inexactly. These replace two of its own macros, so it is pinned. #}

{# Its own writes a number as a float and a blank as 'None', and escapes no text. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set types = model['config'].get('column_types', {}) %}
    {% set sql -%}
        insert into {{ this.render() }} values
        {% for row in agate_table.rows -%}
        ({% for name in agate_table.column_names -%}
            cast({% if row[name] is none %}null{% else -%}
                '{{ row[name] | string | replace('\\', '\\\\') | replace("'", "\\'") }}'
            {%- endif %} as {{ types.get(name) or adapter.convert_type(agate_table, loop.index0) }}){{ ", " if not loop.last }}
        {%- endfor %}){{ "," if not loop.last }}
        {% endfor %}
    {%- endset %}
    {% if agate_table.rows %}{% do adapter.add_query(sql) %}{% endif %}
    {{ return(sql) }}
{% endmacro %}

{# A Parquet table has no constraints, so they are tested once it is written, in one pass. #}
{% macro spark__persist_constraints(relation, model) %}
    {% set declared = [] %}
    {% for constraint in model.constraints %}{% do declared.append((constraint, constraint.columns)) %}{% endfor %}
    {% for name, column in model.columns.items() %}
        {% for constraint in column.constraints %}{% do declared.append((constraint, [name])) %}{% endfor %}
    {% endfor %}
    {% set breaches = {} %}
    {% for constraint, columns in declared if config.get('contract').enforced %}
        {% set listed = columns | join(', ') %}
        {% set filled = (columns | join(' is not null and ')) ~ ' is not null' %}
        {% if constraint.type not in ('not_null', 'unique', 'primary_key', 'check') %}
            {{ exceptions.raise_compiler_error('A ' ~ constraint.type ~ ' constraint cannot be enforced on Spark.') }}
        {% endif %}
        {% if constraint.type in ('not_null', 'primary_key') %}
            {% do breaches.update({'NOT NULL constraint failed: ' ~ listed: 'count_if(not (' ~ filled ~ '))'}) %}
        {% endif %}
        {% if constraint.type in ('unique', 'primary_key') %}
            {% do breaches.update({'UNIQUE constraint failed: ' ~ listed: 'count_if(' ~ filled ~ ') - count(distinct ' ~ listed ~ ')'}) %}
        {% endif %}
        {% if constraint.type == 'check' %}
            {% do breaches.update({'CHECK constraint failed: ' ~ constraint.expression: 'count_if(not (' ~ constraint.expression ~ '))'}) %}
        {% endif %}
    {% endfor %}
    {% if breaches %}
        {% set fields = [] %}
        {% for sql in breaches.values() %}{% do fields.append(sql ~ ' as breach_' ~ loop.index) %}{% endfor %}
        {% set counts = run_query('select ' ~ fields | join(', ') ~ ' from ' ~ relation).rows[0] %}
        {% for breach in breaches %}
            {% if counts[loop.index0] %}{{ exceptions.raise_compiler_error(breach) }}{% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
