name: mine
adapter: adapter.py
files: [guard.py]
