"""Plays plans in batches, here or on a cluster, with or without a treatment."""
