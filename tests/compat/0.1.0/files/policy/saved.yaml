extends: hardened
disable:
  add: [string.secret]
modules:
  allow: {add: [heapq]}
  deny: {add: [csv]}
  blocklist: {add: [math.tan]}
ast:
  names: {remove: [input], add: [len]}
  attributes: {remove: [__code__]}
  calls: {add: [json.load]}
  getter_names: {remove: [__code__]}
preamble:
  remove_builtins: {remove: [input]}
  guard_attributes: {remove: [__code__]}
landlock:
  read: {remove: [/dev/zero]}
seccomp:
  allow: {remove: [symlinkat]}
  deny: {add: [symlinkat]}
rlimit:
  open_files: 99
