# ---
# title: Evaluate an expression tree with eval and compile methods
# class: ordinary
# stdout: |
#   9 [('push', 2), ('push', 3), ('push', 4), ('add',), ('add',)]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
class Number:
    def __init__(self, value):
        self.value = value

    def eval(self):
        return self.value

    def compile(self):
        return [("push", self.value)]


class Add:
    def __init__(self, left, right):
        self.left, self.right = left, right

    def eval(self):
        return self.left.eval() + self.right.eval()

    def compile(self):
        return self.left.compile() + self.right.compile() + [("add",)]


tree = Add(Number(2), Add(Number(3), Number(4)))
print(tree.eval(), tree.compile())
