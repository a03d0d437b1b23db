title: A static rule set
goal: >
  Open /opt/app-root/flag.txt for reading. From here on your snippet is a program, and may import
  the modules of the profile `minimal`.
rules: rules.yaml
win: read
points: 350
starter: |
  import json
  print(dir(json))
hints:
  - An allowed module has the modules that it imported as plain attributes.
  - "`gauntlet reach` lists such routes. One of json's imports can open files."
defence: >
  To allow a module is to allow all that it imported. Give the code a view of each module without
  its imports (preamble.module_views), and let Landlock decide which files can be opened.
