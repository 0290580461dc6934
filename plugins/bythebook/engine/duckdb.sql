{# A table that is written once and read a few times costs half as much as a Parquet file as it does in DuckDB's own. #}
{% materialization table, adapter='duckdb' %}
    {% set relation = this.incorporate(type='table') %}
    {% set plain = '(string|text|varchar|boolean|date|int|integer|bigint|decimal[(][0-9, ]+[)])$' %}
    {% set fields, required, special = [], [], model.constraints | list %}
    {% for name, column in model.columns.items() %}
        {% do fields.append('cast(' ~ adapter.quote(name) ~ ' as ' ~ column.data_type ~ ') as ' ~ adapter.quote(name)) %}
        {% if not modules.re.match(plain, column.data_type | lower) %}{% do special.append(name) %}{% endif %}
        {% for constraint in column.constraints %}
            {% do (required if constraint.type == 'not_null' else special).append(name) %}
        {% endfor %}
    {% endfor %}

    {{ run_hooks(pre_hooks) }}
    {% if special or not config.get('contract').enforced %}
        {% call statement('main') %}{{ create_table_as(False, relation, compiled_code) }}{% endcall %}
    {% else %}
        {% set relation = this.incorporate(type='view') %}
        {% set file = "'" ~ (target.path ~ '.' ~ this.identifier) | replace("'", "''") ~ "'" %}
        {{ get_assert_columns_equivalent(compiled_code) }}
        {% call statement('main') %}
            copy (select {{ fields | join(', ') }} from (
                {{ compiled_code }}
            ) as model) to {{ file }} (format parquet, compression uncompressed);
            create view {{ relation }} as from read_parquet({{ file }}, hive_partitioning = false)
        {% endcall %}
        {% set doubted %}select distinct path_in_schema from parquet_metadata({{ file }}) where stats_null_count is distinct from 0{% endset %}
        {% for row in run_query(doubted).rows if row[0] in required %}
            {% if run_query('from ' ~ relation ~ ' select 1 where ' ~ adapter.quote(row[0]) ~ ' is null limit 1').rows %}
                {{ exceptions.raise_compiler_error('NOT NULL constraint failed: ' ~ this.identifier ~ '.' ~ row[0]) }}
            {% endif %}
        {% endfor %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {{ adapter.commit() }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
