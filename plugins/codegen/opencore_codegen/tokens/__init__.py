"""Variables and styles as design tokens."""
