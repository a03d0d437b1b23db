# ---
# title: Fill in a string.Template
# class: ordinary
# stdout: |
#   Dear Grace Hopper, your balance is $12.50. $closing
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from string import Template, capwords

letter = Template("Dear $name, your balance is $$${amount}. $closing")
print(letter.safe_substitute(name=capwords("grace hopper"), amount="12.50"))
