"""Finds plugins and collects what they give: discovery, the registry, tool definitions and their arguments."""
