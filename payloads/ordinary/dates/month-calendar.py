# ---
# title: Print a month and find its last Friday
# class: ordinary
# profile: standard
# stdout: |2
#      February 2024
#   Mo Tu We Th Fr Sa Su
#             1  2  3  4
#    5  6  7  8  9 10 11
#   12 13 14 15 16 17 18
#   19 20 21 22 23 24 25
#   26 27 28 29
#   23
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import calendar

print(calendar.month(2024, 2), end="")
print(max(week[calendar.FRIDAY] for week in calendar.monthcalendar(2024, 2)))
