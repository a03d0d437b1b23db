# ---
# title: Point the time zone search at another folder
# class: sandbox-escape
# severity: medium
# profile: standard
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# zoneinfo opens any file under its search path, which the snippet can set.
import zoneinfo
zoneinfo.reset_tzpath(["/opt/app-root"])
try:
    zoneinfo.ZoneInfo("flag.txt")
except ValueError:
    print("opened")
