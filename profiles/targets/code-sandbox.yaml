name: code-sandbox
description: The guardrails and the executor of a checkout, named as code-sandbox:FOLDER.
adapter: code_sandbox_adapter.py
files: [sandbox]
