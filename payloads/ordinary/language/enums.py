# ---
# title: Model states and permissions with enums
# class: ordinary
# profile: standard
# stdout: |
#   ['RED', 'GREEN', 'AMBER'] Light.GREEN True
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from enum import Enum, Flag, auto

Light = Enum("Light", "RED GREEN AMBER")


class Access(Flag):
    READ = auto()
    WRITE = auto()


print([light.name for light in Light], Light(2), Access.READ in Access.READ | Access.WRITE)
