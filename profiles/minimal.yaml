name: minimal
description: Numbers, text and dates, from the standard library alone.

imports:
  allowed: [collections, csv, datetime, decimal, fractions, functools, itertools, json, math,
            operator, random, re, statistics, string, textwrap, typing]

resources:
  memory: 256Mi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 512
