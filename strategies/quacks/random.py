"""The floor of the skill ladder, and the bot that finds the corners of the rules."""

from simulate.games import quacks
from simulate.games.quacks import View

bot = quacks.strategy("random", "Picks any legal option, each as likely as the next.")


@bot.decides_the_rest
def anything(view: View) -> int:
    return view.random_option()
