"""Figma's clipboard: a bare canvas inside HTML."""
