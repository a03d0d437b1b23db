# ---
# title: Lay out a table with format specifications
# class: ordinary
# stdout: |
#   | Widget    |   1,200 |  25.6% |
#   | Gadget    |      87 |   4.0% |
#   | Doohickey |  15,300 |  70.4% |
#   3.0 volts
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
rows = [("Widget", 1200, 0.256), ("Gadget", 87, 0.04), ("Doohickey", 15300, 0.704)]
width = max(len(name) for name, _, _ in rows)
for name, units, share in rows:
    print(f"| {name:<{width}} | {units:>7,} | {share:6.1%} |")
print("{0.real:.1f} {1[unit]}".format(3 + 4j, {"unit": "volts"}))
