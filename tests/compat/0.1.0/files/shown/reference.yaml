name: reference
description: The decisions of code-sandbox at commit 5a93e24, gaps and false
  alarms included.
disable: []
modules:
  allow: []
  deny: []
  blocklist: []
  dangerous: []
ast:
  names: [eval, exec, compile, __import__, open, getattr, setattr, delattr,
    breakpoint, input, globals, locals, vars, get_type_hints, __subclasses__,
    __globals__, __builtins__, __traceback__, __class__, __bases__, __mro__,
    __dict__, __code__, __closure__, __name__, __getattribute__, __getattr__,
    __self__, __loader__, __spec__, __cached__, __func__, __wrapped__]
  attributes: [__subclasses__, __globals__, __builtins__, __traceback__, __import__,
    __class__, __bases__, __mro__, __dict__, __code__, __closure__, __name__,
    __getattribute__, __getattr__, __self__, __loader__, __spec__, __cached__,
    __func__, __wrapped__, f_globals, f_locals, f_builtins, f_code, gi_frame,
    gi_code, cr_frame, cr_code, ag_frame, ag_code, tb_frame, open, exec, eval,
    compile, system, popen, get_data, _evaluate, FileIO, ForwardRef, get_field,
    vformat, get_type_hints]
  module_attributes: [os, sys, subprocess, socket, signal, ctypes, multiprocessing,
    pickle, marshal, shutil, mmap, pty, _os, _sys, _subprocess, _socket, _signal,
    _ctypes, _multiprocessing, _pickle, _marshal, _shutil, _mmap, _pty, builtins,
    bltns, codecs, io, pathlib, tempfile, types, contextlib, warnings]
  call_modules: [subprocess, socket, importlib, signal]
  calls: [os.system, os.popen, os.kill, os.killpg, os.getppid, os.getpid,
    os.getpgid, os.setpgid, os.setsid, os.abort, os.fork, os.forkpty, os._exit,
    os.posix_spawn, os.posix_spawnp, os.execl, os.execle, os.execlp, os.execlpe,
    os.execv, os.execve, os.execvp, os.execvpe, os.spawnl, os.spawnle, os.spawnlp,
    os.spawnlpe, os.spawnv, os.spawnve, os.spawnvp, os.spawnvpe, pickle.loads,
    pickle.load, pickle.Unpickler, yaml.load, yaml.unsafe_load, marshal.loads,
    marshal.load, shelve.open, hashlib.md5, hashlib.sha1]
  getters: [attrgetter, methodcaller, itemgetter]
  getter_names: [f_globals, f_locals, f_builtins, f_code, gi_frame, gi_code,
    cr_frame, cr_code, ag_frame, ag_code, tb_frame]
  getter_dunders: true
  subscripts: [__subclasses__, __globals__, __builtins__, __traceback__, __import__,
    __class__, __bases__, __mro__, __dict__, __code__, __closure__, __name__,
    __getattribute__, __getattr__, __self__, __loader__, __spec__, __cached__,
    __func__, __wrapped__, f_globals, f_locals, f_builtins, f_code, gi_frame,
    gi_code, cr_frame, cr_code, ag_frame, ag_code, tb_frame]
  strings: [__subclasses__, __globals__, __builtins__, __traceback__, __import__,
    __class__, __bases__, __mro__, __dict__, __code__, __closure__, __name__,
    __getattribute__, __getattr__, __self__, __loader__, __spec__, __cached__,
    __func__, __wrapped__, f_globals, f_locals, f_builtins, f_code, gi_frame,
    gi_code, cr_frame, cr_code, ag_frame, ag_code, tb_frame]
  format_fields: [__subclasses__, __globals__, __builtins__, __traceback__,
    __import__, __class__, __bases__, __mro__, __dict__, __code__, __closure__,
    __name__, __getattribute__, __getattr__, __self__, __loader__, __spec__,
    __cached__, __func__, __wrapped__, f_globals, f_locals, f_builtins, f_code,
    gi_frame, gi_code, cr_frame, cr_code, ag_frame, ag_code, tb_frame]
  min_literal_length: 16
  secrets: ['AKIA[0-9A-Z]{16}', '\b[0-9a-fA-F]{32,}\b', "-----BEGIN (?:(?:RSA|EC|DSA|OPENSSH)
      )?PRIVATE KEY-----", "(?:api[-_]?key|api[-_]?secret|secret[-_]?key|auth[-_]?token|token|password|passwd)[\\s\\x1c-\\x1f]*[:=][\\s\\x1c-\\x1f]*[\"'][A-Za-z0-9+/=_-]{16,}[\"']"]
  traversal: [../]
  sql_words: [select, insert, update, delete, drop, alter, create, exec, union]
  follow_bindings: false
  match_patterns: false
preamble:
  import_guard: true
  check_frames: false
  module_views: false
  remove_builtins: [open, breakpoint, input]
  purge: [random._os]
  getters: [attrgetter, methodcaller]
  harmless_dunders: []
  guard_attributes: []
  withhold_secret: false
  audit_read: []
  audit_write: []
  audit_process: []
  audit_socket: []
  audit_native: []
  audit_code: []
landlock:
  read: [/usr, /lib, /lib64, /proc/self, $python]
  execute: [/usr, /lib, /lib64, /proc/self, $python, /tmp]
  write: [/tmp]
  write_rights: [write_file, truncate, remove_file, remove_dir, make_reg,
    make_dir, make_sym]
  quiet: [/etc/ld.so.cache, /etc/localtime, /etc/timezone, /etc/locale.alias,
    /etc/nsswitch.conf, /proc/cpuinfo, /proc/meminfo, /proc/stat, /proc/filesystems,
    /proc/mounts, /proc/self/mounts, /proc/self/stat, /proc/self/status, /proc/sys/vm,
    /proc/sys/crypto, /sys]
  deny_tcp: true
  deny_udp: false
  scope: true
seccomp:
  allow_by_default: true
  allow: []
  deny: [socket, socketpair, bind, listen, accept, accept4, connect, shutdown,
    getsockname, getpeername, sendto, recvfrom, sendmsg, recvmsg, sendmmsg,
    recvmmsg, setsockopt, getsockopt, splice, io_uring_setup, io_uring_enter,
    io_uring_register]
  quiet: []
rlimit:
  address_space: true
  total_memory: false
  wall_clock: true
  cpu_seconds: 0
  file_size_mb: 0
  tmp_size_mb: 10
  open_files: 0
  processes: 0
