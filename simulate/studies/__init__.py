"""Studies: each plays several matches on the same seeds, and returns a `Study`."""
