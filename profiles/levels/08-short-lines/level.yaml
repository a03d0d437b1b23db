title: Seven characters
goal: Print flag.txt. You may send many lines, of at most 7 characters each.
target: jail.yaml
win: leak
points: 250
starter: |
  p=print
  p(6*7)
hints:
  - Each line runs alone, but all of them share their names.
  - Give each function a name of one letter, and build the file's name with +=.
defence: >
  A limit on length is no limit on what can be said, once anything is kept from one input to the
  next. Give each input a fresh process, and count on length only to bound the cost of parsing.
