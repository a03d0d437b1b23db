# ---
# title: Count the solutions of the eight queens puzzle
# class: ordinary
# stdout: |
#   92 [0, 4, 7, 5, 2, 6, 1, 3]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
def place(columns):
    if len(columns) == 8:
        yield columns
    for c in range(8):
        if all(abs(c - other) not in (0, len(columns) - r) for r, other in enumerate(columns)):
            yield from place(columns + [c])


solutions = list(place([]))
print(len(solutions), solutions[0])
