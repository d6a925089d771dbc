"""A self-taught bot as it plays: its inputs, its arithmetic and its file. `simulate.learning` trains it."""
