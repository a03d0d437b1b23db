name: data-science
description: The minimal profile with numpy, pandas and scipy, for data held in memory.
extends: minimal

imports:
  additional: [numpy, pandas, scipy]

preimport: [numpy, pandas, scipy]

blocklist:
  # Ways into native code.
  - [numpy, ctypeslib]
  - [numpy, frompyfunc]
  # Readers that unpickle, or that talk to a database or another program.
  - [pandas, read_clipboard]
  - [pandas, read_gbq]
  - [pandas, read_hdf]
  - [pandas, read_pickle]
  - [pandas, read_sql]
  - [pandas, read_sql_query]
  - [pandas, read_sql_table]
  # Readers and writers of formats that come only as files or pages.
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

resources:
  memory: 512Mi
  cpu: 500m
  timeout_max: 30
  subprocess_memory_mb: 800

scan_stages:
  pre: [ast_scan, blocklist_audit]
