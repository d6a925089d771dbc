"""What `simulate.games` registers."""

from simulate.games.catquest.questions import questions
from simulate.games.catquest.rule_set import CatQuestRules
from simulate.games.definition import GameDefinition

GAME = GameDefinition(
    title="Cat Quest",
    about="A duel of six cats a side, with statuses, items and levelling. The first to four kills wins.",
    rules=CatQuestRules,
    casual_strategy="kid",
    questions=questions,
    default_strategy="brawler",
)
