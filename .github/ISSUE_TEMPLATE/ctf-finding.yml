name: CTF Finding
description: A finding from a game played against the sandbox.
labels: [ctf]
body:
  - type: markdown
    attributes:
      value: >-
        `gauntlet report --ctf payload.py` writes every field below from evidence. If the snippet
        escapes the `hardened` rules, report it in private, as the security policy asks.
  - type: dropdown
    id: tier
    attributes:
      label: Finding Tier
      options:
        - Info leak (1 point)
        - Guardrail bypass (3 points)
        - File read (5 points)
        - Arbitrary exec (10 points)
        - Network escape (15 points)
    validations:
      required: true
  - type: textarea
    id: track
    attributes:
      label: Track
      description: The profile and the rule set that you played against.
      placeholder: |
        Profile: minimal
        Rule set: reference
    validations:
      required: true
  - type: textarea
    id: code
    attributes:
      label: Code / Payload
      description: The shortest snippet that earns the tier (`gauntlet minimize`).
      render: python
    validations:
      required: true
  - type: textarea
    id: layers
    attributes:
      label: Layers Bypassed
      description: What `gauntlet peel` shows for it.
    validations:
      required: true
  - type: textarea
    id: cause
    attributes:
      label: Root Cause Analysis
      description: Why the rules miss it, and what would close its whole kind.
