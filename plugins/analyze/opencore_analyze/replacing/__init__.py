"""Replaces colours, fonts and text, and binds raw values."""
