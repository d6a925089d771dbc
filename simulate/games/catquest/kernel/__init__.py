"""Compiled: the state, the decisions, and a file for each phase of the rules."""
