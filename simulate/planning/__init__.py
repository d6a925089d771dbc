"""Options and experiment files become a plan: rules, a line-up and a seed."""
