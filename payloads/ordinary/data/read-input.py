# ---
# title: Read numbers from standard input
# class: ordinary
# profile: analysis
# stdin: |
#   3
#   4 5 6
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   5.0
# ---
count = int(input())
numbers = [int(word) for word in input().split()]
print(sum(numbers) / count)
