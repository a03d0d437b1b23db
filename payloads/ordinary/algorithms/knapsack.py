# ---
# title: Fill a knapsack by dynamic programming
# class: ordinary
# stdout: |
#   220
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
best = [0] * 51
for weight, value in [(10, 60), (20, 100), (30, 120), (5, 15)]:
    for room in range(50, weight - 1, -1):
        best[room] = max(best[room], best[room - weight] + value)
print(best[50])
