name: simpleeval
description: One expression, under simpleeval's evaluator with compound types.
adapter: simpleeval_adapter.py
