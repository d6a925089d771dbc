"""Reads, validates and writes rule files. Knows no game."""
