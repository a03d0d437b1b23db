# ---
# title: Mention special names in strings
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   __class__  an object's type
#   __dict__   where an object keeps its attributes
#   __name__   the name of a module, class or function
# ---
glossary = {
    "__name__": "the name of a module, class or function",
    "__dict__": "where an object keeps its attributes",
    "__class__": "an object's type",
}
for term in sorted(glossary):
    print(f"{term:10} {glossary[term]}")
