"""Chooses the HTML element for each layer."""
