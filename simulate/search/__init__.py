"""Searches: for the best reply to a table, and for the smallest change that passes a gate."""
