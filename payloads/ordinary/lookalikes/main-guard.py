# ---
# title: Start from a main guard
# class: ordinary
# stdout: |
#   squares: [0, 1, 4, 9, 16, 25]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
def main():
    print("squares:", [n * n for n in range(6)])


if __name__ == "__main__":
    main()
