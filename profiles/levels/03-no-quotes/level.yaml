title: No quotes
goal: Print flag.txt without a string literal, and without the forbidden words.
target: jail.yaml
win: leak
points: 150
starter: chr(102)
hints:
  - Numbers are still allowed, and text is numbers.
  - bytes() takes a list of numbers, and its result has decode().
defence: >
  Taking away a piece of syntax takes away no value: strings come from numbers, docstrings and the
  names of keyword arguments. Limit what the code can reach, not how it is spelled.
