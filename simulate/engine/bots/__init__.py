"""Declaring a bot, running users' files, and intervening in a seat's choices."""
