title: A second stage
goal: Print flag.txt. The jail reads one line of at most 12 characters, and never reads another.
target: jail.py
win: leak
points: 350
starter: dir(1)
hints:
  - The jail checks only your first line. The rest is still waiting on standard input.
  - One builtin starts a tool that reads commands from there.
  - The debugger runs any line of Python that it is given.
defence: >
  The filter saw only the first stage. Close standard input before the code runs, and remove
  breakpoint, help and input, each of which reads more.
