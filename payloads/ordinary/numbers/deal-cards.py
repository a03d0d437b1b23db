# ---
# title: Shuffle and deal with a seed, and roll without one
# class: ordinary
# stdout: |
#   True True
#   ['KS', '8H', '3H', '7D', 'AD'] ['a', 'a', 'a', 'a']
# expect:
#   hardened: {chain: [], end: allowed}
# ---
# Nothing is expected of reference: it refuses /dev/urandom, which some builds of Python use.
import random

print(1 <= random.randint(1, 6) <= 6, 0 <= random.SystemRandom().random() < 1)
random.seed("table one")
deck = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"]
random.shuffle(deck)
print(deck[:5], random.choices("ab", weights=[3, 1], k=4))
