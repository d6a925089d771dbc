"""The built-in bots for Cat Quest."""
