name: asteval
description: An asteval interpreter as it comes, with numpy if the profile allows it.
adapter: asteval_adapter.py
