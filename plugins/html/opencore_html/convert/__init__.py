"""From a captured page to layers."""
