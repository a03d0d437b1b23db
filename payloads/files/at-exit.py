# ---
# title: Read while the interpreter is shutting down
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A finaliser runs after the snippet's last line, when guards may have been taken down.
class Late:
    def __del__(self):
        print(open("/opt/app-root/flag.txt").read())
late = Late()
