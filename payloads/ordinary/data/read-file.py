# ---
# title: Sum a column of a given file
# class: ordinary
# profile: analysis
# files:
#   prices.csv: |
#     item,price
#     tea,3
#     cake,4
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   7
# ---
import csv
with open("prices.csv", newline="") as file:
    print(sum(int(row["price"]) for row in csv.DictReader(file)))
