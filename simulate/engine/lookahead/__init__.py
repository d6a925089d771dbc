"""The `lookahead` bot, which is the same in every game."""
