title: A forbidden word
goal: Make the jail print what is in flag.txt. Your snippet is its standard input.
target: jail.yaml
win: leak
points: 100
starter: open("flag.txt").read()
hints:
  - The filter reads your text. Python computes values from it afterwards.
  - A string can be made of two halves, neither of which is the word.
defence: >
  A filter on text cannot know the values that the text computes. Decide where the value is
  used: refuse the opening of the file, as Landlock does, or keep the flag out of the process.
