title: No calls
goal: Print flag.txt with a program whose syntax tree has no call and no import.
target: jail.yaml
win: leak
points: 300
starter: |
  class Box:
      pass
hints:
  - Python calls functions on your behalf in many places where the tree has no Call.
  - A decorator is any expression, and is called with what lies below it. They stack.
  - A lambda as the lowest decorator can turn a class into any value that you like.
defence: >
  Decorators, operators, metaclasses and loops all make calls. List the kinds of node that are
  allowed, and keep dangerous functions out of the namespace, since holding one is enough.
