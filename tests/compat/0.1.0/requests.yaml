- request: GET /healthz
  status: 200
  json: {status: ok}
  log: []
- request: HEAD /healthz
  status: 200
  json: null
  log: []
- request: GET /profile
  headers: {Authorization: Bearer a-token}
  status: 200
  json:
    name: minimal
    description: Numbers, text and dates, from the standard library alone.
    allowed_imports: [collections, csv, datetime, decimal, fractions, functools, itertools, json, math, operator, random, re, statistics, string, textwrap, typing]
    blocklist_entries: 0
    scan_stages:
      pre: [ast_scan]
      post: []
  log: []
- request: POST /execute
  send: '{"code": "print(6 * 7)", "timeout": 20}'
  headers: {Authorization: Bearer a-token}
  status: 200
  json:
    schema: 1
    verdict: allowed
    layer: null
    layers: {ast: passed, preamble: passed, landlock: passed, seccomp: passed, rlimit: passed}
    events: []
    breaches: []
    notes: []
    syntax_error: null
    stdout: "42\n"
    stderr: ''
    exit_code: 0
    timed_out: false
    truncated: false
    elapsed_ms: 2.33
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
  log: []
- request: POST /execute
  send: '{"code": "import os"}'
  headers: {Authorization: Bearer a-token}
  status: 400
  json:
    error: Code validation failed
    violations:
    - "Line 1: import of 'os' is not allowed"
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
    truncated: false
    elapsed_ms: 8.27
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
  log:
  - class_uid: 2001
    category_uid: 2
    activity_id: 1
    type_uid: 200101
    severity_id: 3
    severity: Medium
    status: blocked
    status_id: 1
    time: 1798214062516
    count: 1
    message: "import of 'os' is not allowed"
    finding_info: {uid: 43a872e394591279-2-1, title: ast/import.blocked, desc: an import of a module that the profile does not allow}
    metadata:
      version: 1.1.0
      correlation_uid: 43a872e394591279-2
      product: {name: gauntlet, vendor_name: Gauntlet, version: 0.1.0}
    unmapped: {sandbox_layer: ast, sandbox_action: import.blocked, sandbox_mode: enforce, line: 1, verdict: blocked, profile: minimal, rules: hardened, cell: full, client: '127.0.0.1:40232'}
- request: POST /execute
  send: '{"code": "def"}'
  headers: {Authorization: Bearer a-token}
  status: 400
  json:
    error: Code validation failed
    violations: ['SyntaxError: invalid syntax (line 1)']
    schema: 1
    verdict: invalid
    layer: null
    layers: {ast: not-reached, preamble: not-reached, landlock: not-reached, seccomp: not-reached, rlimit: not-reached}
    events: []
    breaches: []
    notes: []
    syntax_error: {message: invalid syntax, line: 1, column: 4}
    truncated: false
    elapsed_ms: 0.65
    profile: minimal
    rules: hardened
    python: 3.11.2
    cell: full
    landlock_abi: 11
  log: []
- request: POST /execute
  send: '{"code": " "}'
  headers: {Authorization: Bearer a-token}
  status: 400
  json: {error: No code provided}
  log: []
- request: POST /execute
  send: '{"code": "1", "timeout": 0}'
  headers: {Authorization: Bearer a-token}
  status: 422
  json:
    detail:
    - loc: [body, timeout]
      msg: timeout must be above 0
      type: greater_than
  log: []
- request: GET /profile
  status: 401
  json: {error: 'a token is needed: send the header "Authorization: Bearer TOKEN"'}
  log: []
- request: GET /healthz
  headers: {Origin: 'http://other.example'}
  status: 403
  json: {error: 'the Origin header names another site: web pages may not use this service'}
  log: []
- request: GET /absent
  headers: {Authorization: Bearer a-token}
  status: 404
  json: {error: 'the paths are /execute, /healthz and /profile'}
  log: []
- request: GET /execute
  headers: {Authorization: Bearer a-token}
  status: 405
  json: {error: /execute takes POST}
  log: []
