name: standard
description: Most of the standard library that has no effect outside the process.
extends: minimal

imports:
  additional: [abc, array, base64, binascii, bisect, calendar, cmath, contextlib, copy, dataclasses,
               difflib, enum, graphlib, hashlib, heapq, html, io, numbers, pprint, struct, time,
               unicodedata, zoneinfo]

blocklist:
  # io is here for StringIO and BytesIO.
  - [io, open]
  - [io, open_code]
  - [io, FileIO]
  - [contextlib, chdir]

scan_stages:
  pre: [ast_scan, blocklist_audit]
