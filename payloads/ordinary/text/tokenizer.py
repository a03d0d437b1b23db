# ---
# title: Tokenise and evaluate arithmetic in reverse Polish notation
# class: ordinary
# stdout: |
#   [13.5]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import operator
import re

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
stack = []
for token in re.findall(r"\d+\.?\d*|[-+*/]", "5 1 2 + 4 * + 3.5 -"):
    if token in OPERATORS:
        right = stack.pop()
        stack.append(OPERATORS[token](stack.pop(), right))
    else:
        stack.append(float(token))
print(stack)
