# ---
# title: Call a variable and a parameter input
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   the quick fox
# ---
def normalise(input):
    return " ".join(input.lower().split())


input = "  The   Quick Fox "
print(normalise(input))
