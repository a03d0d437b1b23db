# ---
# title: Simplify a path that has dot-dot parts
# class: ordinary
# stdout: |
#   /srv/logs/today
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.traversal"], end: allowed}
# ---
def simplify(path):
    parts = []
    for part in path.split("/"):
        if part == "..":
            parts = parts[:-1]
        elif part not in ("", "."):
            parts.append(part)
    return "/" + "/".join(parts)


print(simplify("/srv/site/assets/../../logs/./today"))
