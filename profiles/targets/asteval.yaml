name: asteval
description: An asteval interpreter as it comes, which has numpy if that is installed.
adapter: asteval_adapter.py
