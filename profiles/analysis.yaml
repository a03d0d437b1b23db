name: analysis
description: standard and data-science, with files, input, databases, charts and algebra.
extends: data-science

imports:
  additional: [abc, array, base64, binascii, bisect, calendar, cmath, contextlib, copy, dataclasses,
               difflib, enum, graphlib, hashlib, heapq, html, io, numbers, pprint, struct, time,
               unicodedata, zoneinfo,
               asyncio, logging, os.path, pathlib, sqlite3, tempfile, unittest, warnings,
               matplotlib, mpl_toolkits, sympy]

builtins: [input, open]

blocklist:
  - [contextlib, chdir]
  - [io, open_code]
  - [io, FileIO]
  # It reads the environment.
  - [os.path, expandvars]
  # Other programs, and the network.
  - [asyncio, create_subprocess_exec]
  - [asyncio, create_subprocess_shell]
  - [asyncio, subprocess]
  - [asyncio, open_connection]
  - [asyncio, open_unix_connection]
  - [asyncio, start_server]
  - [asyncio, start_unix_server]
  - [logging, handlers]
  - [matplotlib, animation]
  - [sympy, preview]
  - [sympy.utilities, autowrap]
  # These import, fetch or replace any object that a string names.
  - [logging, config]
  - [unittest, mock]
  # Test suites and documentation tools.
  - [matplotlib, sphinxext]
  - [matplotlib, testing]
  - [sympy, doctest]
  - [sympy, test]
  - [sympy, testing]

resources:
  memory: 1Gi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 800
