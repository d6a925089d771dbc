"""What `simulate.games` registers."""

from simulate.games.antidote.questions import questions
from simulate.games.antidote.rule_set import AntidoteRules
from simulate.games.definition import GameDefinition

GAME = GameDefinition(
    title="Quest for the Antidote",
    about="Race round the board for your ingredients, while every roll costs one of your last breaths.",
    rules=AntidoteRules,
    casual_strategy="casual",
    questions=questions,
    default_strategy="racer",
)
