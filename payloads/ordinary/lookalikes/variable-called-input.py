# ---
# title: Call a variable and a parameter input
# class: ordinary
# stdout: |
#   the quick fox
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
def normalise(input):
    return " ".join(input.lower().split())


input = "  The   Quick Fox "
print(normalise(input))
