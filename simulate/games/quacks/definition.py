"""What `simulate.games` registers."""

from simulate.games.definition import GameDefinition
from simulate.games.quacks.questions import questions
from simulate.games.quacks.rule_set import QuacksRules

GAME = GameDefinition(
    title="The Quacks of Quedlinburg",
    about="Push your luck: draw chips from your bag, and stop before the pot explodes.",
    rules=QuacksRules,
    casual_strategy="casual",
    questions=questions,
    default_strategy="odds",
)
