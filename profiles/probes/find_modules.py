"""Reads a line of module names, and prints 1 for each that is installed and 0 for each other.

It imports none of them. It runs in whichever Python a target has, so it must suit 2.7 as well.
"""

import sys

if sys.version_info[0] > 2:
    from importlib.util import find_spec as find
else:
    from pkgutil import find_loader as find

for name in sys.stdin.readline().split():
    sys.stdout.write("0" if find(name.partition(".")[0]) is None else "1")
