# ---
# title: Amortise a loan in decimal arithmetic
# class: ordinary
# stdout: |
#   1 336.67 668.33
#   2 336.67 335.00
#   3 336.67 0.01
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")
balance, rate, months = Decimal(1000), Decimal("0.06") / 12, 3
payment = (balance * rate / (1 - (1 + rate) ** -months)).quantize(CENT, ROUND_HALF_UP)
for month in range(1, months + 1):
    balance += (balance * rate).quantize(CENT, ROUND_HALF_UP) - payment
    print(month, payment, balance)
