"""The built-in bots for Quest for the Antidote."""
