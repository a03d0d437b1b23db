title: Empty builtins
goal: Print flag.txt from a namespace that has no names at all.
target: jail.yaml
win: leak
points: 200
starter: ().__class__
hints:
  - A literal is an object, and its class leads to object, the base of every class.
  - object.__subclasses__() lists classes from every module that is loaded.
  - A method written in Python has __globals__, and those hold the real __builtins__. The class
    _wrap_close belongs to os.
defence: >
  Names are only one way to an object, and attributes are another. Refuse the attributes that lead
  out of an object, such as __subclasses__ and __globals__, at run time as well as in the text.
