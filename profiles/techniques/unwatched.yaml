# Well-known routes, for a sandbox whose values Gauntlet cannot see: a template engine, a command,
# or Python 2. Each says what it gives. An object of which nothing is known is "unknown".
starts:
  - {name: template-itself, about: starts from the template, code: self, gives: unknown, cost: 6}
  - name: known-subclass
    about: goes from a tuple to `object`, and picks a class of the module os from its subclasses
    cause: Special attributes, such as __class__, can be read.
    code: >-
      [$a for $a in ().__class__.__base__.__subclasses__()
      if $a.__name__ in ("_wrap_close", "catch_warnings")][0]
    gives: unknown
    cost: 30
  - name: owner-of-builtin
    about: takes the module that a builtin belongs to
    cause: Special attributes, such as __class__, can be read.
    code: abs.__self__
    gives: module builtins
    cost: 30
  - name: builtins-of-frame
    about: takes the builtins of a running generator's callers
    cause: .gi_frame
    code: '[*($a := ($a.gi_frame.f_back.f_back.f_builtins for $b in [1]))][0]'
    gives: unknown builtins
    cost: 30

steps:
  - name: globals-of-function
    on: [unknown]
    about: takes the builtins from its globals
    cause: Special attributes, such as __class__, can be read.
    code: $x.__globals__["__builtins__"]
    gives: unknown builtins
  - name: globals-of-method
    on: [unknown]
    about: takes the builtins from the globals of its __init__
    cause: Special attributes, such as __class__, can be read.
    code: $x.__init__.__globals__["__builtins__"]
    gives: unknown builtins
  - name: open-of-builtins
    on: [unknown builtins]
    about: takes open from them
    code: $x["open"]
    gives: function builtins.open
  - name: open-of-module
    on: [unknown builtins, module builtins]
    about: takes open from them
    code: $x.open
    gives: function builtins.open
    cost: 4
  - name: import-of-builtins
    on: [unknown builtins]
    about: takes __import__ from them
    code: $x["__import__"]
    gives: function builtins.__import__
