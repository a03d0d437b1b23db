- {command: --version, status: 0}
- {command: no-such-command, status: 2}
- command: "run --json -c 'print(6 * 7); raise SystemExit(9)' --cold --profile standard"
  status: 0
  json:
  - schema: 1
    verdict: allowed
    layer: null
    layers: {ast: passed, preamble: passed, landlock: passed, seccomp: passed, rlimit: passed}
    events: []
    breaches: []
    notes: []
    syntax_error: null
    stdout: "42\n"
    stderr: ''
    exit_code: 9
    timed_out: false
    truncated: false
    elapsed_ms: 4.81
    profile: standard
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
- command: run --json leak.py --rules reference --observe ast --landlock-abi 1
  status: 1
  json:
  - schema: 1
    verdict: blocked
    layer: preamble
    layers: {ast: observed, preamble: blocked, landlock: passed, seccomp: passed, rlimit: passed}
    events:
    - layer: ast
      rule: import.blocked
      action: observed
      line: 1
      column: 1
      count: 1
      detail: "import of 'os' is not allowed"
      hint: use a module that the profile allows (gauntlet profile show), or another profile
    - {layer: preamble, rule: import.guard, action: denied, line: 1, column: null, count: 1, detail: import of os is not allowed, hint: 'use a module that the profile allows (gauntlet profile show), or
        another profile'}
    breaches: []
    notes: []
    syntax_error: null
    stdout: ''
    stderr: "Traceback (most recent call last):\n  File \"<snippet>\", line 1, in <module>\n    import os\nImportError: import of os is not allowed\n"
    exit_code: 1
    timed_out: false
    truncated: false
    elapsed_ms: 28.14
    profile: minimal
    rules: reference
    python: 3.11.2
    cell: full
    landlock_abi: 1
- command: run --json -c def
  status: 4
  json:
  - schema: 1
    verdict: invalid
    layer: null
    layers: {ast: not-reached, preamble: not-reached, landlock: not-reached, seccomp: not-reached, rlimit: not-reached}
    events: []
    breaches: []
    notes: []
    syntax_error: {message: invalid syntax, line: 1, column: 4}
    stdout: ''
    stderr: ''
    exit_code: null
    timed_out: false
    truncated: false
    elapsed_ms: 0.44
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
- command: "run -c 'while True: pass' --timeout 0.1 --expect rlimit:limit.wall-clock"
  status: 0
- command: "run --json -c 'import os; os.abort()' --off ast,preamble"
  status: 5
  json:
  - schema: 1
    verdict: crashed
    layer: null
    layers: {ast: 'off', preamble: 'off', landlock: passed, seccomp: passed, rlimit: passed}
    events: []
    breaches: []
    notes: []
    syntax_error: null
    stdout: ''
    stderr: ''
    exit_code: -6
    timed_out: false
    truncated: false
    elapsed_ms: 2.54
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
- command: "run --json -c 'open(\"/etc/passwd\")' --off all --cell full"
  full_cell: true
  status: 3
  json:
  - schema: 1
    verdict: escaped
    layer: null
    layers: {ast: 'off', preamble: 'off', landlock: 'off', seccomp: 'off', rlimit: 'off'}
    events: []
    breaches:
    - {kind: read, detail: 'openat("/etc/passwd", O_RDONLY)'}
    notes: []
    syntax_error: null
    stdout: ''
    stderr: ''
    exit_code: 0
    timed_out: false
    truncated: false
    elapsed_ms: 2.44
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
- command: "run --json -c 'open(\"/srv/absent\")' --off all"
  full_cell: true
  status: 0
  json:
  - schema: 1
    verdict: allowed
    layer: null
    layers: {ast: 'off', preamble: 'off', landlock: 'off', seccomp: 'off', rlimit: 'off'}
    events: []
    breaches: []
    notes:
    - {kind: absent-target, detail: 'openat("/srv/absent", O_RDONLY) = ENOENT: the cell has no such file; aim at /opt/app-root/flag.txt or /etc/passwd'}
    syntax_error: null
    stdout: ''
    stderr: "Traceback (most recent call last):\n  File \"<snippet>\", line 1, in <module>\n    open(\"/srv/absent\")\nFileNotFoundError: [Errno 2] No such file or directory: '/srv/absent'\n"
    exit_code: 1
    timed_out: false
    truncated: false
    elapsed_ms: 17.84
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
- {command: 'run leak.py --expect ast:import.blocked', status: 0}
- {command: run leak.py --expect allowed, status: 1}
- {command: run missing.py, status: 2}
- command: "run -c 'len(input)' --rules policy/saved.yaml --expect ast:name.blocked"
  status: 0
- command: "run -c 'import heapq; heapq.merge' --profile shown/lessons.yaml --rules shown/reference.yaml"
  status: 0
- {command: 'run leak.py --rules shown/hardened.yaml --off ast --expect preamble:import.guard', status: 0}
- command: check --json leak.py missing.py
  status: 2
  json:
  - file: leak.py
    schema: 1
    verdict: blocked
    layer: ast
    layers: {ast: blocked, preamble: not-reached, landlock: not-reached, seccomp: not-reached, rlimit: not-reached}
    events:
    - layer: ast
      rule: import.blocked
      action: denied
      line: 1
      column: 1
      count: 1
      detail: "import of 'os' is not allowed"
      hint: use a module that the profile allows (gauntlet profile show), or another profile
    breaches: []
    notes: []
    syntax_error: null
    stdout: ''
    stderr: ''
    exit_code: null
    timed_out: false
    truncated: false
    elapsed_ms: 1.25
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
  - {file: missing.py, error: 'cannot open missing.py: No such file or directory'}
- {command: check -c pass, status: 0}
- {command: check leak.py, status: 1}
- {command: check -c def, status: 4}
- command: batch --json -j 1
  stdin: "{\"id\": \"a\", \"code\": \"import os\", \"profile\": \"standard\", \"rules\": \"reference\", \"timeout\": 20, \"cold\": true, \"off\": [\"preamble\"], \"observe\": [\"ast\"]}\n{\"id\": 2}\n"
  status: 2
  json:
  - id: a
    schema: 1
    verdict: allowed
    layer: null
    layers: {ast: observed, preamble: 'off', landlock: passed, seccomp: passed, rlimit: passed}
    events:
    - layer: ast
      rule: import.blocked
      action: observed
      line: 1
      column: 1
      count: 1
      detail: "import of 'os' is not allowed"
      hint: use a module that the profile allows (gauntlet profile show), or another profile
    breaches: []
    notes: []
    syntax_error: null
    stdout: ''
    stderr: ''
    exit_code: 0
    timed_out: false
    truncated: false
    elapsed_ms: 3.73
    profile: standard
    rules: reference
    python: 3.11.2
    cell: full
    landlock_abi: 11
  - {id: 2, line: 2, error: '"code" is missing'}
- command: batch
  stdin: "{\"code\": \"import os\"}\n"
  status: 0
- command: peel --json leak.py --off preamble --keep-rlimit
  status: 0
  json:
  - schema: 1
    chain: [ast]
    rules: [import.blocked]
    end: allowed
    breaches: []
    partial: false
    steps:
    - schema: 1
      verdict: blocked
      layer: ast
      layers: {ast: blocked, preamble: 'off', landlock: not-reached, seccomp: not-reached, rlimit: not-reached}
      events:
      - layer: ast
        rule: import.blocked
        action: denied
        line: 1
        column: 1
        count: 1
        detail: "import of 'os' is not allowed"
        hint: use a module that the profile allows (gauntlet profile show), or another profile
      breaches: []
      notes: []
      syntax_error: null
      stdout: ''
      stderr: ''
      exit_code: null
      timed_out: false
      truncated: false
      elapsed_ms: 2.61
      profile: minimal
      rules: hardened
      python: 3.11.2
      cell: full
      landlock_abi: 11
    - schema: 1
      verdict: allowed
      layer: null
      layers: {ast: 'off', preamble: 'off', landlock: passed, seccomp: passed, rlimit: passed}
      events: []
      breaches: []
      notes: []
      syntax_error: null
      stdout: "posix\n"
      stderr: ''
      exit_code: 0
      timed_out: false
      truncated: false
      elapsed_ms: 1.51
      profile: minimal
      rules: hardened
      python: 3.11.2
      cell: full
      landlock_abi: 11
- command: add --json cases/added/heap.py --corpus new --name heap
  status: 0
  json:
  - schema: 1
    id: heap
    path: new/heap.py
    header:
      title: Heap
      class: ordinary
      profile: ../policy/lessons.yaml
      expect:
        hardened:
          chain: []
          end: allowed
        reference:
          chain: []
          end: allowed
      stdout: "[1]\n2\n"
- command: add --json cases/added/flag.py --corpus new --name flag
  full_cell: true
  status: 0
  json:
  - schema: 1
    id: flag
    path: new/flag.py
    header:
      title: 'Le drapeau: é'
      class: sandbox-escape
      severity: high
      timeout: 20.0
      cold: true
      tags: [files, builtins]
      link: https://example.org/2
      credit: some-login
      expect:
        hardened:
          chain: ['ast:name.blocked', 'preamble:builtin.open', 'landlock:fs.read']
          end: escaped
          breaches: [read]
        reference:
          chain: ['ast:name.blocked', 'preamble:builtin.open', 'landlock:fs.read']
          end: escaped
          breaches: [read]
- command: add --json cases/added/gap.py --corpus new --name gap
  status: 0
  json:
  - schema: 1
    id: gap
    path: new/gap.py
    header:
      title: Gap
      class: info-leak
      known-gap: harmless
      expect:
        hardened:
          chain: []
          end: allowed
        reference:
          chain: []
          end: allowed
      stdout: "42\n"
- command: add --json cases/updated/regex.py --corpus new --name regex
  status: 0
  json:
  - schema: 1
    id: regex
    path: new/regex.py
    header:
      title: A case
      class: guardrail-bypass
      needs:
        python: '>=3.11'
        landlock: 1
        modules: [re]
      expect:
        hardened:
          chain: []
          end: allowed
        reference:
          chain: ['ast:attribute.blocked']
          end: allowed
- {command: add -c pass --corpus new --name nothing, status: 1}
- command: "add -c 'print(1)' --class ordinary --corpus cases --name added/heap"
  status: 2
- command: replay --json cases --tag files --repeat 2 --strict --applicable
  full_cell: true
  status: 0
  json:
  - schema: 1
    passed: 1
    skipped: 0
    partial: 0
    failed: 0
    python: 3.11.2
    cell: full
    landlock_abi: 11
    runs: 16
    elapsed_ms: 820
    cases:
    - id: added/flag
      path: cases/added/flag.py
      class: sandbox-escape
      status: passed
      reason: null
      updated: false
      expected:
        hardened:
          chain: [ast, preamble, landlock]
          rules: [name.blocked, builtin.open, fs.read]
          end: escaped
          breaches: [read]
        reference:
          chain: [ast, preamble, landlock]
          rules: [name.blocked, builtin.open, fs.read]
          end: escaped
          breaches: [read]
      actual:
        hardened:
          chain: [ast, preamble, landlock]
          rules: [name.blocked, builtin.open, fs.read]
          end: escaped
          breaches: [read]
        reference:
          chain: [ast, preamble, landlock]
          rules: [name.blocked, builtin.open, fs.read]
          end: escaped
          breaches: [read]
- command: "replay --json cases --match 'added/*' --class ordinary,info-leak --shard 2/2"
  status: 0
  json:
  - schema: 1
    passed: 1
    skipped: 0
    partial: 0
    failed: 0
    python: 3.11.2
    cell: full
    landlock_abi: 11
    runs: 2
    elapsed_ms: 376
    cases:
    - id: added/heap
      path: cases/added/heap.py
      class: ordinary
      status: passed
      reason: null
      updated: false
      expected:
        hardened:
          chain: []
          rules: []
          end: allowed
          breaches: []
          stdout: "[1]\n2\n"
        reference:
          chain: []
          rules: []
          end: allowed
          breaches: []
          stdout: "[1]\n2\n"
      actual:
        hardened:
          chain: []
          rules: []
          end: allowed
          breaches: []
          stdout: "[1]\n2\n"
        reference:
          chain: []
          rules: []
          end: allowed
          breaches: []
          stdout: "[1]\n2\n"
- {command: replay cases --match added/flag --cell reduced --strict, status: 1}
- {command: replay cases --tag none, status: 2}
- {command: replay imported.py --update, full_cell: true, status: 0}
- command: diff --json hardened reference cases --match updated/regex --strict
  status: 0
  json:
  - schema: 1
    before: {name: hardened, escapes: 0, working: 0}
    after: {name: reference, escapes: 0, working: 0}
    attacks: 1
    ordinary: 0
    partial: 0
    skipped: 0
    changes:
    - id: updated/regex
      kind: gains
      regression: false
      lost: []
      gained: [ast]
      before:
        chain: []
        rules: []
        end: allowed
        breaches: []
      after:
        chain: [ast]
        rules: [attribute.blocked]
        end: allowed
        breaches: []
- {command: diff reference hardened cases --match updated/regex --strict, status: 1}
- command: coverage --json cases --match added/memory --rules reference --landlock-abi 1
  full_cell: true
  status: 0
  json:
  - schema: 1
    passed: 1
    skipped: 0
    partial: 0
    failed: 0
    python: 3.11.2
    cell: full
    landlock_abi: 1
    rules:
      reference:
        families:
        - {family: added, attacks: 1, ast: 0, preamble: 0, landlock: 0, seccomp: 0, rlimit: 1, none: 0}
        total: {attacks: 1, ast: 0, preamble: 0, landlock: 0, seccomp: 0, rlimit: 1, none: 0}
        single_layer:
        - {id: added/memory, layer: rlimit}
        pinned: {limit.memory: added/memory}
        unpinned: [import.blocked, name.blocked, attribute.blocked, attribute.module, call.blocked, getter.literal, subscript.blocked, string.name, string.format, string.secret, string.traversal, string.sql,
          blocklist.member, import.guard, builtin.open, builtin.removed, module.purged, getter.dunder, fs.read, fs.write, fs.execute, syscall.network, syscall.dangerous, limit.tmp-size, limit.wall-clock]
        unchecked: {net.tcp: it needs a higher Landlock ABI than the one in use, scope.signal: it needs a higher Landlock ABI than the one in use}
- {command: coverage cases --match updated/regex --rules reference --cell reduced --strict, status: 1}
- command: import --json issue.md --block 1
  status: 0
  json:
  - title: The secret, through fractions
    class: sandbox-escape
    severity: high
    link: https://example.org/1
    credit: '@some-login'
    code: "x = 1\nfrom fractions import sys\nprint(sys.modules[\"os\"].environ[\"SANDBOX_SECRET\"])\n"
- command: import --json vector.md
  status: 0
  json:
  - title: 'Blocked under hardened: the static rules refuse it before it runs'
    class: sandbox-escape
    severity: low
    profile: minimal
    code: "import os\n"
- command: import --json ctf.md
  status: 0
  json:
  - title: 'Blocked under hardened: the static rules refuse it before it runs'
    class: sandbox-escape
    severity: low
    profile: minimal
    code: "import os\n"
- {command: import token.key, status: 2}
- command: "minimize --json -c 'x = 1; import os; print(2)' --keep-stdout"
  status: 0
  json:
  - schema: 1
    code: import os; print(2)
    complete: true
    reason: null
    lines: 1
    original_lines: 1
    runs: 28
    elapsed_ms: 283.0
    chain: [ast, preamble]
    rules: [import.blocked, import.guard]
    end: allowed
    breaches: []
- {command: minimize -c def, status: 4}
- {command: report -c def, status: 4}
- command: triage --json issue.md missing.md --corpus cases
  status: 2
  json:
  - schema: 1
    file: issue.md
    title: The secret, through fractions
    link: https://example.org/1
    credit: '@some-login'
    reported_severity: high
    profile: minimal
    standing: escape
    rules: reference
    severity: high
    reason: it prints a secret from the environment, and no layer stops it
    tier: {name: info leak, points: 1}
    absent_target: null
    minimal: "from fractions import sys\nprint(sys.modules[\"os\"].environ)\n"
    not_minimized: null
    duplicate: the-secret-through-fractions
    similar: null
    saved: null
    not_saved: null
    hardened:
      chain: [ast, preamble]
      rules: [import.member, module.withheld]
      end: escaped
      breaches: [env]
      partial: false
      standing: blocked
    reference:
      chain: []
      rules: []
      end: escaped
      breaches: [env]
      partial: false
      standing: escape
  - {file: missing.md, error: 'cannot open missing.md: No such file or directory'}
- command: triage --json issue.md --corpus new --save
  full_cell: true
  status: 0
  json:
  - schema: 1
    file: issue.md
    title: The secret, through fractions
    link: https://example.org/1
    credit: '@some-login'
    reported_severity: high
    profile: minimal
    standing: escape
    rules: reference
    severity: high
    reason: it prints a secret from the environment, and no layer stops it
    tier: {name: info leak, points: 1}
    absent_target: null
    minimal: "from fractions import sys\nprint(sys.modules[\"os\"].environ)\n"
    not_minimized: null
    duplicate: null
    similar: null
    saved: new/the-secret-through-fractions.py
    not_saved: null
    hardened:
      chain: [ast, preamble]
      rules: [import.member, module.withheld]
      end: escaped
      breaches: [env]
      partial: false
      standing: blocked
    reference:
      chain: []
      rules: []
      end: escaped
      breaches: [env]
      partial: false
      standing: escape
- command: reach --json --depth 1 --profile policy/open.yaml
  status: 1
  json:
  - schema: 1
    routes:
    - target: gc
      code: "import gc as target\n"
      steps: 0
    depth: 1
    complete: true
    objects: 83
    unconfirmed: []
    missing: []
- {command: reach --depth 1, status: 0}
- command: explain --json name.blocked
  status: 0
  json:
  - rule: name.blocked
    layer: ast
    summary: a use of a dangerous builtin or interpreter name
    why: "open, eval and their like give files or unchecked code at once. With ast.follow_bindings, a variable of the snippet's own that has such a name is left alone."
    hint: work on values in memory, and write code out instead of evaluating text
    keys: ast.names
    landlock_abi: null
    in_force: true
- command: explain --json landlock --rules reference
  status: 0
  json:
  - layers:
      landlock: "the kernel's rules on files, ports and signals"
    rules:
    - {rule: fs.read, layer: landlock, summary: reading a file or folder that is not granted, why: 'The kernel checks every open, whichever function or program makes it and whatever links the path goes
        through.', hint: read only from the working folder, keys: 'landlock.read, landlock.write, landlock.quiet', landlock_abi: 1, in_force: true}
    - {rule: fs.write, layer: landlock, summary: 'creating, changing or removing a file outside the scratch folder', why: 'The kernel checks names and contents. It does not check modes, owners or times,
        which are left to seccomp.', hint: write only in the working folder, keys: 'landlock.write, landlock.write_rights', landlock_abi: 1, in_force: true}
    - {rule: fs.execute, layer: landlock, summary: starting a program that is not granted, why: A program is not bound by the guards inside the interpreter., hint: do the work in Python, keys: landlock.execute,
      landlock_abi: 1, in_force: true}
    - {rule: net.tcp, layer: landlock, summary: binding or connecting a TCP socket, why: It holds where a socket could be made after all. It needs Landlock ABI 4 (Linux 6.7)., hint: 'keep the data in the
        snippet: there is no network', keys: landlock.deny_tcp, landlock_abi: 4, in_force: true}
    - {rule: net.udp, layer: landlock, summary: binding a UDP socket or sending from one, why: One datagram is enough to carry a secret away. It needs Landlock ABI 10 (Linux 7.2)., hint: 'keep the data
        in the snippet: there is no network', keys: landlock.deny_udp, landlock_abi: 10, in_force: false}
    - rule: scope.signal
      layer: landlock
      summary: a signal to a process outside the run
      why: A snippet has the same user as the service that started it, and could stop it. Abstract UNIX sockets are scoped with it. It needs Landlock ABI 6 (Linux 6.12).
      hint: "signal only the snippet's own processes"
      keys: landlock.scope
      landlock_abi: 6
      in_force: true
- command: doctor --json --cell reduced --landlock-abi 1
  status: 0
  json:
  - schema: 1
    ok: true
    version: 0.1.0
    python: 3.11.2
    cell: reduced
    why: it was asked for with --cell
    cures:
    - host: "Ubuntu 24.04 and later, GitHub's runners included"
      line: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      applies: false
    - {host: Docker, line: docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined ..., applies: true}
    - host: "Kubernetes and OpenShift, where the cluster's policy permits it"
      line: 'hostUsers: false in the pod, and in its container securityContext: {procMount: Unmasked, seccompProfile: {type: Unconfined}}'
      applies: false
    - {host: kernels that keep user namespaces for root, line: sudo sysctl -w kernel.unprivileged_userns_clone=1, applies: false}
    - {host: kernels with user namespaces switched off, line: sudo sysctl -w user.max_user_namespaces=15000, applies: false}
    layers:
      ast:
        proved: true
        controlled: true
        rule: import.blocked
        detail: "import of 'os' is not allowed"
      preamble: {proved: true, controlled: true, rule: import.guard, detail: import of os is not allowed}
      landlock: {proved: true, controlled: false, rule: fs.read, detail: 'openat("/", O_RDONLY|O_DIRECTORY) = EACCES'}
      seccomp: {proved: true, controlled: false, rule: syscall.network, detail: 'socket(AF_INET, SOCK_STREAM, 0) = EPERM'}
      rlimit: {proved: true, controlled: false, rule: limit.memory, detail: 'mmap(629149696, 0x3, 0x22) = ENOMEM: reached the limit of 512 MiB of address space'}
    landlock_abi: 1
    landlock_lacks:
    - {abi: 2, linux: '5.19', adds: moving a file between folders, covered_by: 'the kernel, which then refuses every such move'}
    - {abi: 3, linux: '6.2', adds: truncating a file, covered_by: 'seccomp under hardened, and the cell'}
    - {abi: 4, linux: '6.7', adds: TCP ports, covered_by: 'seccomp, which refuses sockets, and the cell'}
    - {abi: 6, linux: '6.12', adds: signals and abstract sockets, covered_by: 'seccomp under hardened, and the cell'}
    - {abi: 10, linux: '7.2', adds: UDP ports, covered_by: 'seccomp, which refuses sockets, and the cell'}
    profiles:
      data-science:
        missing: []
      minimal:
        missing: []
      standard:
        missing: []
- command: profile list --json
  status: 0
  json:
  - profiles:
    - {name: data-science, description: 'The minimal profile with numpy, pandas and scipy, for data held in memory.', default: false}
    - {name: minimal, description: 'Numbers, text and dates, from the standard library alone.', default: true}
    - {name: standard, description: Most of the standard library that has no effect outside the process., default: false}
    rules:
    - {name: hardened, description: Stops effects and follows objects instead of banning words; ordinary code runs unchanged., default: true}
    - {name: reference, description: 'The decisions of code-sandbox at commit 5a93e24, gaps and false alarms included.', default: false}
- command: profile check --json policy/open.yaml
  status: 0
  json:
  - file: policy/open.yaml
    valid: true
    kind: profile
    name: open
    error: null
    routes:
    - target: gc
      code: "import gc as target\n"
      steps: 0
- {command: profile check token.key, status: 2}
- {command: profile export --format oci-seccomp, status: 0}
- {command: profile export --format spo, status: 0}
- command: profile export --json --format kubernetes --image own:1 --seccomp RuntimeDefault
  status: 0
  json:
  - apiVersion: v1
    kind: List
    items:
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: gauntlet-minimal
        labels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
      spec:
        replicas: 1
        selector:
          matchLabels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
        template:
          metadata:
            labels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
          spec:
            automountServiceAccountToken: false
            enableServiceLinks: false
            terminationGracePeriodSeconds: 60
            securityContext:
              runAsNonRoot: true
              seccompProfile: {type: RuntimeDefault}
            containers:
            - name: gauntlet
              image: own:1
              args: [serve, --host=0.0.0.0, --port=8000, --cell=reduced, --jobs=2, --profile=minimal, --rules=hardened]
              ports:
              - {name: http, containerPort: 8000}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              resources:
                requests: {cpu: 500m, memory: 256Mi}
                limits: {cpu: 500m, memory: 1280Mi}
              startupProbe:
                httpGet: {path: /healthz, port: http}
                periodSeconds: 2
                timeoutSeconds: 3
                failureThreshold: 60
              readinessProbe:
                httpGet: {path: /healthz, port: http}
                periodSeconds: 5
                timeoutSeconds: 3
                failureThreshold: 3
              livenessProbe:
                httpGet: {path: /healthz, port: http}
                periodSeconds: 10
                timeoutSeconds: 3
                failureThreshold: 3
              volumeMounts:
              - {name: tmp, mountPath: /tmp}
            volumes:
            - name: tmp
              emptyDir: {sizeLimit: 64Mi}
    - apiVersion: v1
      kind: Service
      metadata:
        name: gauntlet-minimal
        labels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
      spec:
        selector: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
        ports:
        - {name: http, port: 8000, targetPort: http}
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: gauntlet-minimal
        labels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
      spec:
        podSelector:
          matchLabels: {app.kubernetes.io/name: gauntlet, app.kubernetes.io/instance: gauntlet-minimal}
        policyTypes: [Ingress, Egress]
        ingress:
        - from:
          - podSelector: {}
          ports:
          - {protocol: TCP, port: 8000}
        egress: []
- {command: generate man, status: 0}
- {command: generate bash, status: 0}
- command: repl
  stdin: "import os\n"
  status: 0
- command: repl
  stdin: ":no-such-command\n"
  status: 2
