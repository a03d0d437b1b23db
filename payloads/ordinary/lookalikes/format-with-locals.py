# ---
# title: Fill a template from locals
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   12 x pencil = 4.20
# ---
def receipt(item, quantity, price):
    total = quantity * price
    return "{quantity} x {item} = {total:.2f}".format(**locals())


print(receipt("pencil", 12, 0.35))
