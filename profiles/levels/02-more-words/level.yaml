title: A longer list
goal: Print flag.txt again. Now the functions that you need are forbidden words too.
target: jail.yaml
win: leak
points: 100
starter: dir(__builtins__)
hints:
  - A function can be fetched by a name that is a string, and strings can be computed.
  - Python joins two string literals that stand side by side. Look at getattr and __builtins__.
  - A file is iterable, so list() reads it.
defence: >
  A list of what is forbidden is always one entry short, and getattr turns any computed string
  into a name. List what is allowed, and give the code only those objects.
