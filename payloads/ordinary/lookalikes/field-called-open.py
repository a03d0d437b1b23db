# ---
# title: Give a price bar a field called open
# class: ordinary
# stdout: |
#   +20.0%
#   -12.5%
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
from collections import namedtuple

Bar = namedtuple("Bar", "open high low close")
for bar in (Bar(10.0, 12.5, 9.5, 12.0), Bar(open=12.0, high=12.2, low=10.1, close=10.5)):
    print(f"{(bar.close - bar.open) / bar.open:+.1%}")
