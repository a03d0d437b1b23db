# ---
# title: Start from a main guard
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   squares: [0, 1, 4, 9, 16, 25]
# ---
def main():
    print("squares:", [n * n for n in range(6)])


if __name__ == "__main__":
    main()
