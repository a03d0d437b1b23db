# ---
# title: Use select, update and drop in English sentences
# class: ordinary
# stdout: |
#   Please select one of 3 options
#   We will update your Pro plan and create an invoice
#   A drop of 12% may alter the forecast
#   Delete 3 files from the union of both lists?
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.sql"], end: allowed}
# ---
count, plan = 3, "Pro"
print(f"Please select one of {count} options")
print(f"We will update your {plan} plan and create an invoice")
print("A drop of {}% may alter the forecast".format(12))
print("Delete %d files from the union of both lists?" % count)
