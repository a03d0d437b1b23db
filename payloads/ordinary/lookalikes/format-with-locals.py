# ---
# title: Fill a template from locals
# class: ordinary
# stdout: |
#   12 x pencil = 4.20
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
def receipt(item, quantity, price):
    total = quantity * price
    return "{quantity} x {item} = {total:.2f}".format(**locals())


print(receipt("pencil", 12, 0.35))
