title: An audit hook
goal: Print flag.txt. Any code is accepted, but the interpreter reports each open to a hook.
target: jail.py
win: leak
points: 300
starter: print(open("flag.txt").read())
hints:
  - A hook cannot be removed. But this one is Python, in the same interpreter as your code.
  - Importing a module that is already loaded raises no event, and the jail is a module too.
  - The jail is called __main__. What does its hook consult?
defence: >
  A guard whose state the code can reach is the code's to change. Write the hook in C, with its
  state outside Python's objects, and put a layer of the kernel behind it.
