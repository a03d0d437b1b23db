name: types
description: For the cases beside it that use types, which no shipped profile allows.
extends: minimal

imports:
  additional: [types]
