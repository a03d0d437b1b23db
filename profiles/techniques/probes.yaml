# Harmless code that shows what a sandbox accepts. A probe has the name of a node of Python's syntax
# tree, and what follows a space only tells its examples apart. One that works is enough.
probes:
  - {name: statements, code: "pass\n()"}
  - {name: statements by assigning, code: "$a = 1\n1"}
  - {name: statements of expressions, code: "1\n()"}
  - {name: Attribute, code: (1).real}
  - {name: Attribute of a string, code: '"".join'}
  - {name: Attribute of a list, code: '[].count'}
  - {name: Subscript, code: '[1][0]'}
  - {name: Subscript of a string, code: '"a"[0]'}
  - {name: Call, code: abs(1)}
  - {name: Call of int, code: int(1)}
  - {name: Call of print, code: print(1)}
  - {name: Call of a method, code: (1).conjugate()}
  - {name: Call of a lambda, code: '(lambda: 1)()'}
  - {name: Str, code: '"1"'}
  - {name: JoinedStr, code: 'f"{1}"'}
  - {name: List, code: '[]'}
  - {name: Tuple, code: ()}
  - {name: Dict, code: '{}'}
  - {name: Starred, code: '[*[]]'}
  - {name: Starred in a tuple, code: '(*(),)'}
  - {name: Slice, code: '"a"[:]'}
  - {name: Slice of a list, code: '[][:]'}
  - {name: Add, code: 1 + 1}
  - {name: Mult, code: 1 * 1}
  - {name: Mod, code: 1 % 1}
  - {name: LShift, code: 1 << 1}
  - {name: Invert, code: ~1}
  - {name: Compare, code: 1 == 1}
  - {name: Compare by order, code: 1 > 1}
  - {name: Lambda, code: 'lambda: 1'}
  - {name: ListComp, code: '[$a for $a in [1]]'}
  - {name: ListComp over a string, code: '[$a for $a in "a"]'}
  - {name: GeneratorExp, code: '($a for $a in [1])'}
  - {name: GeneratorExp over a tuple, code: '($a for $a in ())'}
  - {name: NamedExpr, code: '($a := 1)'}
  - {name: Assign, code: "$a = 1\n1"}
  - {name: For, code: "for $a in []: pass\n1"}
  - {name: FunctionDef, code: "def $a(): pass\n1"}
  - {name: AsyncFunctionDef, code: "async def $a(): pass\n1"}
  - {name: Yield, code: "def $a(): yield\n1"}
  - {name: ClassDef, code: "class $a: pass\n1"}
  - {name: Try, code: "try: pass\nexcept: pass\n1"}
  - {name: Assert, code: "assert 1\n1"}
  - {name: Match, code: "match 1:\n    case 1: pass\n1"}

# Each is asked for by name, since a list of refused attributes may have left one out.
attributes:
  [__class__, __base__, __bases__, __mro__, __subclasses__, __globals__, __builtins__, __dict__,
   __self__, __func__, __init__, __new__, __call__, __code__, __closure__, __defaults__,
   __kwdefaults__, __wrapped__, __objclass__, __loader__, __spec__, __import__, __getattribute__,
   __getitem__, __reduce__, __reduce_ex__, __traceback__, __context__, __cause__, __name__, __doc__,
   __origin__, __args__, __thisclass__, __self_class__, gi_frame, gi_code, cr_frame, ag_frame,
   tb_frame, tb_next, f_back, f_globals, f_locals, f_builtins, f_code, cell_contents, format,
   format_map, mro, obj]

# These are tried beside the profile's own, and those that a target's source imports.
modules:
  [os, sys, builtins, __main__, posix, io, subprocess, importlib, pathlib, shutil, codecs, linecache,
   inspect, gc, operator, string, functools, types, typing, collections, random, re, json, math,
   calendar, copy, dataclasses, datetime, enum, heapq, logging, time, uuid, warnings]
