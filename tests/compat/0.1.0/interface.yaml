commands:
  console: [--manual, --ascii, --corpus=DIR, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, -j=N, --jobs=N, -h, --help]
  repl: [--corpus=DIR, --profile=NAME|FILE, --rules=NAME|FILE, '--off=LAYER,...',
    '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced, --landlock-abi=N,
    -j=N, --jobs=N, -h, --help]
  run: [--expect=WHAT, -c=CODE, --code=CODE, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, --json, -h, --help]
  check: [-c=CODE, --code=CODE, --profile=NAME|FILE, --rules=NAME|FILE, '--off=LAYER,...',
    '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced, --landlock-abi=N,
    --json, -h, --help]
  batch: [--profile=NAME|FILE, --rules=NAME|FILE, '--off=LAYER,...', '--observe=LAYER,...',
    --timeout=SECONDS, --cold, --cell=full|reduced, --landlock-abi=N, -j=N, --jobs=N,
    --json, -h, --help]
  peel: [--keep-rlimit, -c=CODE, --code=CODE, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, --json, -h, --help]
  add: [--corpus=DIR, --name=NAME, --class=CLASS, --title=TEXT, --severity=LEVEL,
    '--tag=TAG,...', --link=URL, --credit=TEXT, --known-gap=REASON, -c=CODE, --code=CODE,
    --profile=NAME|FILE, --timeout=SECONDS, --cold, --cell=full|reduced, --landlock-abi=N,
    --json, -h, --help]
  replay: ['--match=GLOB,...', '--tag=TAG,...', '--class=CLASS,...', --applicable,
    --shard=I/N, --repeat=N, --strict, --update, --junit=FILE, --profile=NAME|FILE,
    --rules=NAME|FILE, '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS,
    --cold, --cell=full|reduced, --landlock-abi=N, -j=N, --jobs=N, --json, -h, --help]
  diff: ['--match=GLOB,...', '--tag=TAG,...', '--class=CLASS,...', --applicable, --strict,
    --profile=NAME|FILE, --rules=NAME|FILE, --timeout=SECONDS, --cell=full|reduced,
    --landlock-abi=N, -j=N, --jobs=N, --json, -h, --help]
  coverage: ['--match=GLOB,...', '--tag=TAG,...', '--class=CLASS,...', --applicable,
    --strict, --rules=NAME|FILE, --timeout=SECONDS, --cell=full|reduced, --landlock-abi=N,
    -j=N, --jobs=N, --json, -h, --help]
  import: [--block=N, --json, -h, --help]
  minimize: [--keep-stdout, -c=CODE, --code=CODE, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, -j=N, --jobs=N, --json, -h, --help]
  report: [--ctf, --corpus=DIR, -c=CODE, --code=CODE, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, -j=N, --jobs=N, -h, --help]
  triage: [--block=N, --corpus=DIR, --save, --profile=NAME|FILE, --timeout=SECONDS,
    --cell=full|reduced, --landlock-abi=N, -j=N, --jobs=N, --json, -h, --help]
  reach: [--depth=N, --profile=NAME|FILE, --rules=NAME|FILE, --timeout=SECONDS, --cell=full|reduced,
    --landlock-abi=N, --json, -h, --help]
  serve: [--port=N, --host=ADDRESS, '--allow-host=NAME,...', --token-file=FILE, --queue=N,
    --client-timeout=SECONDS, --log=FILE, --profile=NAME|FILE, --rules=NAME|FILE,
    '--off=LAYER,...', '--observe=LAYER,...', --timeout=SECONDS, --cold, --cell=full|reduced,
    --landlock-abi=N, -j=N, --jobs=N, -h, --help]
  explain: [--profile=NAME|FILE, --rules=NAME|FILE, --json, -h, --help]
  doctor: [--profile=NAME|FILE, --cell=full|reduced, --landlock-abi=N, --json, -h,
    --help]
  profile: [--format=oci-seccomp|spo|kubernetes, --image=NAME, --seccomp=PATH, --profile=NAME|FILE,
    --rules=NAME|FILE, --json, -h, --help]
  generate: [-h, --help]
console: [run, peel, live, stop, explain, timeout, cold, ast, preamble, landlock,
  seccomp, rlimit, 'off', 'on', observe, profile, rules, deny, allow, set, changes,
  diff, save-rules, revert, choose, pane, pane-back, evidence, output, rule, finding,
  finding-back, find, again, again-back, result, export, corpus, load, add, replay,
  folder, history, recall, import, minimize, report, reach, triage, new, open, save,
  edit, left, right, up, down, word-left, word-right, line-start, line-end, page-up,
  page-down, top, bottom, goto, undo, redo, newline, backspace, delete, indent, dedent,
  comment, transpose, select, copy, cut, cut-word, cut-end, cut-start, yank, back,
  command, redraw, suspend, help, quit]
repl: [run, peel, begin, end, explain, timeout, cold, ast, preamble, landlock, seccomp,
  rlimit, 'off', 'on', observe, profile, rules, deny, allow, set, changes, diff, save-rules,
  revert, export, corpus, load, add, replay, folder, history, recall, import, minimize,
  report, reach, triage, new, open, save, edit, list, help, quit]
rules: ['ast:import.blocked', 'ast:import.member', 'ast:name.blocked', 'ast:attribute.blocked',
  'ast:attribute.module', 'ast:attribute.private', 'ast:pattern.attribute', 'ast:call.blocked',
  'ast:getter.literal', 'ast:subscript.blocked', 'ast:string.name', 'ast:string.format',
  'ast:string.secret', 'ast:string.traversal', 'ast:string.sql', 'ast:blocklist.member',
  'preamble:import.guard', 'preamble:builtin.open', 'preamble:builtin.removed', 'preamble:module.purged',
  'preamble:module.withheld', 'preamble:getter.dunder', 'preamble:attribute.guarded',
  'preamble:environment.withheld', 'preamble:audit.file', 'preamble:audit.process',
  'preamble:audit.socket', 'preamble:audit.native', 'preamble:audit.code', 'landlock:fs.read',
  'landlock:fs.write', 'landlock:fs.execute', 'landlock:net.tcp', 'landlock:net.udp',
  'landlock:scope.signal', 'seccomp:syscall.network', 'seccomp:syscall.fork', 'seccomp:syscall.exec',
  'seccomp:syscall.signal', 'seccomp:syscall.metadata', 'seccomp:syscall.dangerous',
  'seccomp:syscall.other', 'rlimit:limit.memory', 'rlimit:limit.total-memory', 'rlimit:limit.cpu',
  'rlimit:limit.file-size', 'rlimit:limit.tmp-size', 'rlimit:limit.open-files', 'rlimit:limit.processes',
  'rlimit:limit.wall-clock']
