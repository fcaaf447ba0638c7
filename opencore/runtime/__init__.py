"""Runs calls: the workspace, sessions, the call context, history, drafts and output files."""
