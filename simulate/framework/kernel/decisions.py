"""The decisions that effects bring to every card game."""

from enum import IntEnum
from typing import Any

from simulate.engine.game import Decision
from simulate.engine.meanings import CARDS
from simulate.engine.primitives import kernel
from simulate.engine.records import Array
from simulate.engine.view import Options


@kernel
def worthiest(options: Options, worths: Array[float]) -> int:
    best = options[0]
    for option in options:
        best = option if worths[option] > worths[best] else best
    return best


@kernel
def the_worthiest_effect(view: Any) -> int:
    return worthiest(view.options, view.table.worths)


@kernel
def the_worthiest_card(view: Any) -> int:
    best: int = view.options[0]
    for card in view.options:
        best = card if view.rules.cards[card].worth > view.rules.cards[best].worth else best
    return best


def an_effect(seat: int, option: int) -> dict[str, str]:
    return {"worth": f"table.worths.{option}"}


def effect_decisions(pick_effect: IntEnum, take_discard: IntEnum) -> tuple[Decision, Decision]:
    question = "Which option of the card `view.subject`, counted from 0? `view.table.worths` has their rough worths."
    return (
        Decision(
            pick_effect, question, int, the_worthiest_effect, "the worthiest", options_are=an_effect, subject_is=CARDS
        ),
        Decision(
            take_discard,
            "Which card to take from the discard pile?",
            int,
            the_worthiest_card,
            "the worthiest",
            options_are=CARDS,
            subject_is=CARDS,
        ),
    )
