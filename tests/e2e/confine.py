"""Landlock, seccomp and limits for the sandboxes that the tests make. It runs inside the cell."""

import ctypes
import errno
import os
import resource
import struct
import sys

ALLOW, KILL, TRAP, TRACE, EPERM = 0x7FFF0000, 0x80000000, 0x30000, 0x7FF00000, 0x50001
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
FILE_RIGHTS, READ_RIGHTS, MAKE_FIFO, TCP_RIGHTS = 0x1FFF, 0xD, 0x400, 3
SOCKET_SCOPE, SIGNAL_SCOPE = 1, 2
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 22, 38
O_PATH = 0o10000000  # which some builds of Python leave out of os

libc = ctypes.CDLL(None, use_errno=True)
libseccomp = ctypes.CDLL("libseccomp.so.2")
libseccomp.seccomp_init.restype = ctypes.c_void_p


def call(number, *args):
    """A system call, by its name or number."""
    result = libc.syscall(*(ctypes.c_long(arg) if isinstance(arg, int) else arg
                            for arg in [number_of(number), *args]))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def number_of(name):
    return name if isinstance(name, int) else libseccomp.seccomp_syscall_resolve_name(name.encode())


def failure(attempt):
    """The name of the errno that it fails with."""
    try:
        attempt()
    except OSError as error:
        return errno.errorcode[error.errno]


def no_new_privs():
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def forget_no_new_privs():
    globals()["no_new_privs"] = lambda: None


def ruleset(files=FILE_RIGHTS, ports=0, scopes=0, readable=True):
    """Leaves /tmp to write and, if `readable`, Python and the target to read; or those listed."""
    made = call(CREATE_RULESET, struct.pack("QQQ", files, ports, scopes), 24, 0)
    folders = [sys.prefix, "/usr", "/lib", os.path.dirname(__file__)] if readable else []
    folders = readable if isinstance(readable, list) else folders
    for path, rights in {**dict.fromkeys(folders, READ_RIGHTS), "/tmp": FILE_RIGHTS}.items():
        folder = os.open(path, O_PATH)
        if rights & files:
            call(ADD_RULE, made, 1, struct.pack("=Qi", rights & files, folder), 0)
        os.close(folder)
    return made


def restrict(made):
    no_new_privs()
    call(RESTRICT_SELF, made, 0)
    os.close(made)


def landlock(ports=0, scopes=0, readable=True):
    restrict(ruleset(FILE_RIGHTS, ports, scopes, readable))


def seccomp(*names, action=EPERM, flags=None):
    """Refuses these calls. With flags it is loaded by seccomp(), and without by prctl()."""
    steps = [(0x20, 0, 0, 0)]
    for name in names:
        steps += [(0x15, 0, 1, number_of(name)), (6, 0, 0, action)]
    steps.append((6, 0, 0, ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    no_new_privs()
    if flags is None:
        return call("prctl", PR_SET_SECCOMP, 2, program, 0, 0)
    return call("seccomp", 1, flags, program)


def seccomp_by_library(*names):
    context = ctypes.c_void_p(libseccomp.seccomp_init(ALLOW))
    for name in names:
        assert libseccomp.seccomp_rule_add(context, EPERM, number_of(name), 0) == 0
    assert libseccomp.seccomp_load(context) == 0


def limit(name, figure):
    resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (figure, figure))
