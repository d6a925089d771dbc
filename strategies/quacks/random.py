"""The floor of the skill ladder, and the bot that finds the corners of the rules."""

from simulate.games import quacks

from .._chance import random_bot

bot = random_bot(quacks.strategy)
