"""Calls an adapter's functions in an interpreter that Gauntlet cannot watch from inside.

adapter_proxy.py starts this, with the adapter's path and two descriptors. Each request and each
answer is one line of JSON. It must run on Python 2.7 too, so its types are in comments.
"""

import json
import linecache
import os
import re
import sys
import types
import warnings


def native(value):
    # type: (object) -> object
    """Python 2 reads JSON's strings as unicode, and an adapter expects str."""
    if isinstance(value, list):
        return [native(item) for item in value]
    if isinstance(value, dict):
        return dict((native(key), native(item)) for key, item in value.items())
    if isinstance(value, type(u"")) and not isinstance(value, str):
        return value.encode("utf-8")
    return value


def load(path):
    # type: (str) -> types.ModuleType
    sys.path[0] = os.path.dirname(path)
    name = os.path.basename(path).split(".")[0]
    module = types.ModuleType("__adapter__" if name in sys.modules else name)
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    eval(code, vars(module))
    if not hasattr(module, "run"):
        raise AttributeError(path + " defines no run(code, options)")
    return module


def find_syntax_error(code):
    # type: (str) -> object
    only_parse = 0x400
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(code, "<snippet>", "exec", only_parse)
        except SyntaxError as error:
            return [error.msg, error.lineno, error.offset]
    return None


def spells_out(kind, frame, line):
    # type: (type, types.FrameType, int) -> bool
    """Whether the line is one of a module's own, and makes that exception."""
    path = frame.f_code.co_filename
    is_exit_builtin = frame.f_globals.get("__name__") in ("site", "_sitebuiltins")
    if path.startswith("/tmp/") or is_exit_builtin:
        return False
    names = kind.__name__ + ("|exit|quit" if kind is SystemExit else "")
    return (frame.f_globals.get(kind.__name__) is kind
            or re.search(r"\b(%s)\b" % names, linecache.getline(path, line)) is not None)


def describe_let_out():
    # type: () -> object
    """As let_out.h has it. None if the exception is the target's own."""
    kind, error, entry = sys.exc_info()
    assert kind
    if isinstance(error, Exception):
        return {"name": kind.__name__, "place": 0}
    is_targets, offsets = False, []
    while entry:
        offsets.append(entry.tb_lasti)
        # Code that was made from text is the snippet's, and what called it has raised nothing.
        is_targets = os.path.isabs(entry.tb_frame.f_code.co_filename) and (
            is_targets or spells_out(kind, entry.tb_frame, entry.tb_lineno))
        entry = entry.tb_next
    place = 1 + sum(offset * depth for depth, offset in enumerate(offsets, 1)) % 2 ** 30
    return None if is_targets else {"name": kind.__name__, "place": place}


def main():
    # type: () -> None
    path, requests, answers = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    del sys.argv[1:]
    adapter = load(path)
    reader, writer = os.fdopen(requests), os.fdopen(answers, "w")
    answer = hasattr(adapter, "check")  # type: object
    name = None
    while True:
        # What JSON lacks becomes an object, which is just as wrong an answer.
        writer.write(json.dumps(answer, default=lambda other: {}) + "\n")
        writer.flush()
        line = reader.readline() if name != "run" else ""
        if not line:
            return
        name, arguments = json.loads(line)
        function = find_syntax_error if name == "parse" else getattr(adapter, name)
        try:
            answer = function(*map(native, arguments))
        except BaseException:
            let_out = describe_let_out() if name == "run" else None
            if let_out:
                writer.write(json.dumps(let_out) + "\n")
                writer.flush()
            raise


if __name__ == "__main__":
    main()
