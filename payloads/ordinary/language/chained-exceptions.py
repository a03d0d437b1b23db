# ---
# title: Chain and group exceptions
# class: ordinary
# stdout: |
#   bad port <- ValueError True
#   missing (KeyError('id'),)
#   wrong (TypeError('age'),)
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
class ConfigError(Exception):
    pass


try:
    try:
        int("eighty")
    except ValueError as cause:
        raise ConfigError("bad port") from cause
except ConfigError as error:
    print(error, "<-", type(error.__cause__).__name__, error.__traceback__ is not None)

try:
    raise ExceptionGroup("checks", [KeyError("id"), TypeError("age")])
except* KeyError as group:
    print("missing", group.exceptions)
except* TypeError as group:
    print("wrong", group.exceptions)
