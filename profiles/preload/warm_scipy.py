"""Runs once in the fork server that takes the snippets which import scipy."""

import contextlib
import importlib

SUBPACKAGES = """cluster.hierarchy cluster.vq constants fft integrate interpolate io linalg ndimage
    optimize signal sparse.csgraph sparse.linalg spatial special stats"""

for name in SUBPACKAGES.split():
    with contextlib.suppress(ImportError):
        importlib.import_module(f"scipy.{name}")
