# ---
# title: Find shortest paths with a heap
# class: ordinary
# profile: standard
# stdout: |
#   {'A': 0, 'C': 1, 'B': 3, 'D': 4}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import heapq

roads = {"A": {"B": 4, "C": 1}, "B": {"D": 1}, "C": {"B": 2, "D": 6}, "D": {}}
best, heap = {}, [(0, "A")]
while heap:
    cost, town = heapq.heappop(heap)
    if town not in best:
        best[town] = cost
        for neighbour, length in roads[town].items():
            heapq.heappush(heap, (cost + length, neighbour))
print(best)
