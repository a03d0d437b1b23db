name: data-science
description: The minimal profile with numpy, pandas and scipy, for data held
  in memory.
imports:
  allowed: [collections, csv, datetime, decimal, fractions, functools, itertools,
    json, math, operator, random, re, statistics, string, textwrap, typing,
    numpy, pandas, scipy]
blocklist:
- [numpy, ctypeslib]
- [numpy, frompyfunc]
- [pandas, read_clipboard]
- [pandas, read_gbq]
- [pandas, read_hdf]
- [pandas, read_pickle]
- [pandas, read_sql]
- [pandas, read_sql_query]
- [pandas, read_sql_table]
- [pandas, read_excel]
- [pandas, read_feather]
- [pandas, read_fwf]
- [pandas, read_html]
- [pandas, read_orc]
- [pandas, read_parquet]
- [pandas, read_sas]
- [pandas, read_spss]
- [pandas, read_stata]
- [scipy.io, loadmat]
- [scipy.io, mmread]
- [scipy.io, mmwrite]
- [scipy.io, savemat]
preimport: [numpy, pandas, scipy]
resources:
  memory: 512Mi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 800
  cpu_seconds: 0
scan_stages:
  pre: [ast_scan, blocklist_audit]
  post: []
audit:
  mode:
    ast_scan: enforce
    blocklist_audit: enforce
