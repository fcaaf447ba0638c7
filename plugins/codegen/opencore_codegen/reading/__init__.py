"""Reads nodes into elements, and their pictures and fonts into files."""
