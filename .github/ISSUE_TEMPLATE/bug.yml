name: Bug
description: Ordinary code that is refused, a wrong verdict, or anything else that misbehaves.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened
      description: The command that you ran, what it printed, and what you expected.
    validations:
      required: true
  - type: textarea
    id: snippet
    attributes:
      label: Snippet
      description: If one is involved.
      render: python
  - type: textarea
    id: doctor
    attributes:
      label: Host
      description: The output of `gauntlet doctor`.
      render: text
  - type: textarea
    id: log
    attributes:
      label: Debug log
      description: If a command hangs or fails, run it again with `GAUNTLET_DEBUG=FILE`. The file holds no snippet and no secret.
      render: text
