"""Our games. Each folder's `__init__` is all that a bot imports, and `simulate.registry` finds them by name."""
