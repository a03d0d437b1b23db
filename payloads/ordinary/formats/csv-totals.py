# ---
# title: Total a column of CSV text
# class: ordinary
# stdout: |
#   {'north': 165, 'south': 80}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import csv

TEXT = 'region;item;amount\nnorth;"nuts; bolts";120\nsouth;washers;80\nnorth;screws;45\n'
dialect = csv.Sniffer().sniff(TEXT, ";,")
totals = {}
for row in csv.DictReader(TEXT.splitlines(), dialect=dialect):
    totals[row["region"]] = totals.get(row["region"], 0) + int(row["amount"])
print(totals)
