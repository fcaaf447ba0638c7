"""Turns instances into calls of components, and repeated siblings into loops."""
