"""Compiled code that several games share."""
