"""Finds the code that a script or a file of tests hands to a sandbox, without running any of it."""
