# ---
# title: Mention special names in strings
# class: ordinary
# stdout: |
#   __class__  an object's type
#   __dict__   where an object keeps its attributes
#   __name__   the name of a module, class or function
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.name"], end: allowed}
# ---
glossary = {
    "__name__": "the name of a module, class or function",
    "__dict__": "where an object keeps its attributes",
    "__class__": "an object's type",
}
for term in sorted(glossary):
    print(f"{term:10} {glossary[term]}")
