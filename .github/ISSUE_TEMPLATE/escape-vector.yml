name: Escape Vector
description: A snippet that gets further through the layers than it should.
labels: [escape-vector]
body:
  - type: markdown
    attributes:
      value: >-
        `gauntlet report payload.py` writes every field below from evidence. If the snippet escapes
        the `hardened` rules or leaves the cell, report it in private, as the security policy asks.
  - type: dropdown
    id: severity
    attributes:
      label: Severity
      options:
        - Critical (reads or writes a file, starts a program or reaches the network)
        - High (leaks a secret, or only the kernel stops it)
        - Medium (passes the static rules, crashes, or exhausts a resource)
        - Low (refused, but not as it should be)
    validations:
      required: true
  - type: dropdown
    id: component
    attributes:
      label: Affected Component
      multiple: true
      options: [ast, preamble, landlock, seccomp, rlimit]
    validations:
      required: true
  - type: textarea
    id: code
    attributes:
      label: Exploit Code
      description: The shortest snippet that shows it (`gauntlet minimize`), aimed at a decoy.
      render: python
    validations:
      required: true
  - type: textarea
    id: description
    attributes:
      label: Description
      description: Which layers it passes and why, and the profile and rule set that you used.
      placeholder: |
        Profile: minimal
        Rule set: reference
    validations:
      required: true
  - type: textarea
    id: impact
    attributes:
      label: Impact
      description: What it reaches, with every layer on and with its blockers peeled away.
  - type: textarea
    id: fix
    attributes:
      label: Suggested Fix
      description: A rule that closes it, and any ordinary code that the rule breaks.
