# ---
# title: Report an exception by its type's name
# class: ordinary
# stdout: |
#   ZeroDivisionError ArithmeticError
#   KeyError LookupError
#   ValueError Exception
#   IndexError LookupError
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
for action in (lambda: 1 // 0, lambda: {}["key"], lambda: int("x"), lambda: [][3]):
    try:
        action()
    except Exception as e:
        print(type(e).__name__, e.__class__.__bases__[0].__name__)
