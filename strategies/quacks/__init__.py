"""The Quacks bots."""
