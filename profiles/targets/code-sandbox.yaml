name: code-sandbox
description: The service and the pipeline of a checkout, named as code-sandbox:FOLDER.
adapter: code_sandbox_adapter.py
files: [sandbox]
