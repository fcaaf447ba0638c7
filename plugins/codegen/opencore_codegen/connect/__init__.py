"""Code Connect: the components that a project already has, in place of generated ones."""
