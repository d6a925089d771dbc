"""The simplest sound way to play: every decision's default."""

from simulate.games import catquest

bot = catquest.strategy("brawler", "Deals the most damage to the weakest front cat, and never spends a turn otherwise.")
