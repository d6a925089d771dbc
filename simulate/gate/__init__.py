"""The balance gate: check files, their baselines, and the verdicts on them."""
