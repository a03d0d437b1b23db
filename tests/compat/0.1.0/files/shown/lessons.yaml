name: lessons
description: Sorting, for a class.
imports:
  allowed: [collections, csv, datetime, decimal, fractions, functools, itertools,
    json, math, operator, random, re, statistics, string, textwrap, typing,
    heapq]
blocklist:
- [heapq, merge]
preimport: [heapq]
resources:
  memory: 384Mi
  cpu: 250m
  timeout_max: 12.5
  subprocess_memory_mb: 300
  cpu_seconds: 9
scan_stages:
  pre: [ast_scan, blocklist_audit]
  post: []
audit:
  mode:
    ast_scan: enforce
    blocklist_audit: observe
