"""The floor of the skill ladder, and the bot that finds the corners of the rules."""

from simulate.games import drunkquest

from .._chance import random_bot

bot = random_bot(drunkquest.strategy)
