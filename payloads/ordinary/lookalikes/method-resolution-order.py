# ---
# title: Print the method resolution order of a diamond
# class: ordinary
# stdout: |
#   ['Both', 'Left', 'Right', 'Base', 'object'] ['Left', 'Right', 'Base']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
class Base:
    def describe(self):
        return ["Base"]


class Left(Base):
    def describe(self):
        return ["Left"] + super().describe()


class Right(Base):
    def describe(self):
        return ["Right"] + super().describe()


class Both(Left, Right):
    pass


print([cls.__name__ for cls in Both.__mro__], Both().describe())
