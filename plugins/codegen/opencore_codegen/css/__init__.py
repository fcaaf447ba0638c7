"""A layer's layout, paint and type as CSS."""
