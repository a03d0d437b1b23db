title: No dunders, no strings
goal: Print the jail's variable FLAG, with no names, no strings and no double underscores.
target: jail.py
win: leak
points: 250
starter: (x for x in [1]).gi_frame
hints:
  - A frame has f_globals, and f_back, which is the frame of its caller.
  - A generator's frame has a caller only while it runs, so the generator must look at itself.
  - Name it with (g := (... for x in [1])), and run it with [*g].
defence: >
  Not every dangerous attribute is a dunder. Generators, coroutines and tracebacks all lead to
  frames: refuse gi_frame, cr_frame, ag_frame, tb_frame and the attributes of a frame.
