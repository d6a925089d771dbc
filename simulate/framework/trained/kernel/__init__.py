"""Compiled, and the same for every game."""
