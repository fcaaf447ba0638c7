"""Nodes as the JSX that `render` takes."""
