# ---
# title: Compute a square root to forty digits
# class: ordinary
# stdout: |
#   1.414213562373095048801688724209698078570 1,234,567.89
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from decimal import Decimal, localcontext

with localcontext() as context:
    context.prec = 40
    print(Decimal(2).sqrt(), f"{Decimal('1234567.891'):,.2f}")
