title: No letters
goal: Print flag.txt without a single letter from A to Z.
target: jail.yaml
win: leak
points: 150
starter: '"\146"'
hints:
  - A string can spell any character as an octal escape. Names are the harder half.
  - Python normalises each name to NFKC, so letters that only look like these are the same name.
  - The full-width letters start at U+FF41. With them, open is ｏｐｅｎ.
defence: >
  The filter and the parser read the same text in two ways. Check the syntax tree, whose names are
  already normalised, and then run that very tree.
