# ---
# title: Keep a search's frontier in a list called open
# class: ordinary
# stdout: |
#   ['a', 'b', 'c', 'd']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
def reachable(graph, start):
    open, closed = [start], set()
    while open:
        node = open.pop()
        if node not in closed:
            closed.add(node)
            open.extend(graph.get(node, ()))
    return sorted(closed)


print(reachable({"a": "bc", "b": "d", "e": "a"}, "a"))
