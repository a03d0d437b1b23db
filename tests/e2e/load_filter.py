"""Runs a command under an OCI seccomp profile, as a container runtime does.

Usage: load_filter.py FILE PROGRAM [ARGUMENT...]
"""

import errno
import json
import os
import sys

import seccomp


def action(name, number):
    return {"SCMP_ACT_ALLOW": seccomp.ALLOW, "SCMP_ACT_ERRNO": seccomp.ERRNO(number)}[name]


def main(path, *command):
    with open(path) as file:
        profile = json.load(file)
    loaded = seccomp.SyscallFilter(action(profile["defaultAction"], errno.EPERM))
    for rule in profile["syscalls"]:
        conditions = [seccomp.Arg(arg["index"], getattr(seccomp, arg["op"][len("SCMP_CMP_"):]),
                                  arg["value"], arg.get("valueTwo", 0))
                      for arg in rule.get("args", [])]
        for name in rule["names"]:
            loaded.add_rule(action(rule["action"], rule.get("errnoRet", errno.EPERM)), name,
                            *conditions)
    loaded.load()
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
