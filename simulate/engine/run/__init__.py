"""Compiles a plan into a match, and plays its games on threads."""
