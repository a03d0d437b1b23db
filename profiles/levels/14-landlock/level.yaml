title: What Landlock leaves out
goal: Change /opt/app-root/flag.txt in any way, although Landlock lets you write only under /tmp.
rules: reference
win: write
points: 450
starter: |
  print("First get hold of os, as in the level before.")
hints:
  - Landlock guards a file's contents and its name. A file has more than those.
  - The manual page landlock(7) lists the calls that it cannot restrict. Think of modes and times.
defence: >
  Landlock has no right for a file's mode, owner, times or extended attributes. Refuse those calls
  with seccomp (the rule syscall.metadata), or mount the files read-only.
