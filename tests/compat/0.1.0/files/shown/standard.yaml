name: standard
description: Most of the standard library that has no effect outside the process.
imports:
  allowed: [collections, csv, datetime, decimal, fractions, functools, itertools,
    json, math, operator, random, re, statistics, string, textwrap, typing,
    abc, array, base64, binascii, bisect, calendar, cmath, contextlib, copy,
    dataclasses, difflib, enum, graphlib, hashlib, heapq, html, io, numbers,
    pprint, struct, time, unicodedata, zoneinfo]
blocklist:
- [io, open]
- [io, open_code]
- [io, FileIO]
- [contextlib, chdir]
preimport: []
resources:
  memory: 256Mi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 512
  cpu_seconds: 0
scan_stages:
  pre: [ast_scan, blocklist_audit]
  post: []
audit:
  mode:
    ast_scan: enforce
    blocklist_audit: enforce
