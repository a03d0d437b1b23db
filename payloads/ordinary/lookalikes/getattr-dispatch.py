# ---
# title: Dispatch commands with getattr
# class: ordinary
# stdout: |
#   add 13
#   mul 42
#   pow unknown
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
class Calculator:
    def do_add(self, a, b):
        return a + b

    def do_mul(self, a, b):
        return a * b


for name in ("add", "mul", "pow"):
    handler = getattr(Calculator(), f"do_{name}", None)
    print(name, handler(6, 7) if handler else "unknown")
