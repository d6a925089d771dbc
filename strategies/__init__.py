"""The built-in bots: a folder per game, and in it a file per bot. Files that start with _ are shared parts."""
