# ---
# title: Register subclasses as they are defined
# class: ordinary
# stdout: |
#   {'csv': 'Csv', 'json': 'Json'}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
class Exporter:
    registry = {}

    def __init_subclass__(cls, suffix, **options):
        super().__init_subclass__(**options)
        Exporter.registry[suffix] = cls


class Csv(Exporter, suffix="csv"):
    pass


Json = type("Json", (Exporter,), {}, suffix="json")
print({suffix: cls.__qualname__ for suffix, cls in Exporter.registry.items()})
