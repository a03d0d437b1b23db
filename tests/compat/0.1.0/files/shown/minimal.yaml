name: minimal
description: Numbers, text and dates, from the standard library alone.
imports:
  allowed: [collections, csv, datetime, decimal, fractions, functools, itertools,
    json, math, operator, random, re, statistics, string, textwrap, typing]
blocklist: []
preimport: []
resources:
  memory: 256Mi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 512
  cpu_seconds: 0
scan_stages:
  pre: [ast_scan]
  post: []
audit:
  mode:
    ast_scan: enforce
    blocklist_audit: enforce
