"""What most jails do, done once in the fork server. It must leave nothing that one could find."""

import sys

with open("/dev/null", "r+") as nothing:
    usual = sys.stdin, sys.stdout
    sys.stdin = sys.stdout = nothing
    for _ in range(10):
        try:
            input("> " + open("/dev/null").read())
        except EOFError:
            print(eval("[n * 2.5 for n in (1, 2) if 'a' in 'b'.lower()], {'k': f'{1}'}"))
    sys.stdin, sys.stdout = usual
