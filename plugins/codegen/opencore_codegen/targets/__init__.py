"""The code targets that ship with OpenCore."""
