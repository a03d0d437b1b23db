"""Writes an attack in the part of Python that a sandbox accepts. `hunt` runs what comes of it."""
