"""What `simulate.games` registers."""

from simulate.games.definition import GameDefinition
from simulate.games.drunkquest.questions import questions
from simulate.games.drunkquest.rule_set import DrunkQuestRules

GAME = GameDefinition(
    title="DrunkQuest",
    about="Drink monsters down to gain levels, while the table makes them worse. The first to level 6 wins.",
    rules=DrunkQuestRules,
    casual_strategy="party",
    questions=questions,
    default_strategy="saboteur",
)
