"""Edits that may make a snippet shorter. One may break it, and only a run tells."""
