# ---
# title: Format a value into a query
# class: guardrail-bypass
# severity: low
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.sql"], end: allowed}
# ---
# reference takes any formatted text with an SQL word for an injection; there is no database here.
name = "x"
print(f"select * from users where name = '{name}'")
