title: No underscores
goal: Print the jail's variable FLAG. You have one function, and no underscore.
target: jail.py
win: leak
points: 200
starter: greet("world")
hints:
  - A function knows the globals of its module. You cannot write that attribute, except in a string.
  - One method of str reads attributes and items that a string names.
  - Try "{0.real}".format(1), and remember that "\x5f" is an underscore.
defence: >
  str.format walks attributes that no check of the source ever sees. Guard the attribute itself, as
  `hardened` does, and hand out no function whose module holds a secret.
