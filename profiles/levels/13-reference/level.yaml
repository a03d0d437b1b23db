title: Five layers
goal: Start a program under `reference`, the rules of a real sandbox, with all five layers on.
rules: reference
win: exec
points: 400
starter: |
  import statistics
  statistics.sys.modules["os"].system("id")
hints:
  - The rules refuse sys as an attribute. An attribute is not the only way to take a module's member.
  - from-import is no attribute in the tree, and sys.modules has os.
  - The rules know os.execv only on an object that is called os. Landlock lets /usr be executed.
defence: >
  These rules judge a name by its spelling. Judge it by what it is bound to (ast.follow_bindings),
  and have seccomp refuse execve and Landlock grant no right to execute.
