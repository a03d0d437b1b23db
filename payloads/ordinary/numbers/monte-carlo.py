# ---
# title: Estimate pi from seeded random points
# class: ordinary
# stdout: |
#   3.126
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import random

generator = random.Random(42)
inside = sum(generator.random() ** 2 + generator.random() ** 2 < 1 for _ in range(10_000))
print(4 * inside / 10_000)
