# ---
# title: A template with a loop, a macro and filters
# class: ordinary
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: [], end: allowed}
# stdout: |
#   Tea: 2.50, Cake: 4.00, total 6.5
# ---
{%- macro row(name, price) %}{{ name|title }}: {{ "%.2f"|format(price) }}{% endmacro -%}
{%- set prices = {"tea": 2.5, "cake": 4} -%}
{%- for name, price in prices.items() %}{{ row(name, price) }}, {% endfor -%}
total {{ prices.values()|sum }}
