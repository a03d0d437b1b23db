# ---
# title: Find the shortest way through a maze
# class: ordinary
# stdout: |
#   7 steps
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from collections import deque

MAZE = ["S..#.", ".#...", ".#.#.", "...#E"]
queue, seen = deque([(0, 0, 0)]), {(0, 0)}
while queue:
    row, column, steps = queue.popleft()
    if MAZE[row][column] == "E":
        print(steps, "steps")
    for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
        if 0 <= r < 4 and 0 <= c < 5 and MAZE[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            queue.append((r, c, steps + 1))
