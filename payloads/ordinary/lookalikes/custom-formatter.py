# ---
# title: Give missing fields a default with string.Formatter
# class: ordinary
# stdout: |
#   Dear Ada, order 7 ships <day>.
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
import string


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, f"<{key}>")


print(Lenient().vformat("Dear {name}, order {order} ships {day}.", (), {"name": "Ada", "order": 7}))
