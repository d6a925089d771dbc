"""A game's events in words."""

from collections.abc import Iterator, Sequence

from simulate.engine.rows import Event
from simulate.engine.tables import words
from simulate.games.catquest.components import CATS, TEAM_SIZE
from simulate.games.catquest.vocabulary import Position, Source, Stat, Status, Told
from simulate.games.narration import Narrator, counted

LINES = {
    Told.TEAM: "{who} fields:",
    Told.CAT: "  {0:cat}, {1:position}, {2} HP.",
    Told.BRINGS: "    In hand: {0:card}.",
    Told.STAKE: "  Stakes {0:#card}.",
    Told.TURN: "\nTurn {0}: {who}.",
    Told.PASS: "  Cannot attack, and passes.",
    Told.ATTACK: "  {0:cat} uses {1:card} on {2:cat}.",
    Told.SLEEPS_ON: "  It sleeps on.",
    Told.CONFUSED: "  It is confused, and hits itself.",
    Told.CRITICAL: "  A critical hit!",
    Told.BLOCKED: "  {0:cat} blocks it.",
    Told.HURT: "  {0:cat} takes {1:damage}: {2} HP.",
    Told.HEAL: "  {0:cat} heals {1}: {2} HP.",
    Told.ENERGY: "  {0:cat} now has {1} energy.",
    Told.DEATH: "  {0:cat} DIES: {2:#kill} for {1:seat}.",
    Told.REVIVE: "  {0:cat} is revived with {1} HP, {2:position}.",
    Told.PLACE: "  {0:cat} is now {1:position}.",
    Told.SWAP: "  {0:cat} changes places with {1:cat}.",
    Told.CAPTURE: "  Its {1:card} goes to {2:seat}.",
    Told.STATUS: "  {0:cat} gets the status {1:status}.",
    Told.IMMUNE: "  {0:cat} is immune to {1:status}.",
    Told.RECOVER: "  {0:cat} loses the status {1:status}.",
    Told.EQUIP: "    {0:cat} gets {1:card}.",
    Told.REPLACES: "    {1:card} replaces {2:card}.",
    Told.UNEQUIP: "  {0:cat} puts away {1:card}.",
    Told.EAT: "  {0:cat} eats {1:card}.",
    Told.LEVEL_UP: "  {0:cat} levels up to {1:card}: {2} HP.",
    Told.USE_ITEM: "  Uses {0:card}.",
    Told.EFFECT: "  An effect of {1:card} acts.",
    Told.MISS: "  An effect of {1:card} fails its chance.",
    Told.MODIFIER: "  {0:cat} gets {1:stat} {2:time}.",
    Told.GUARD: "  {0:cat} will block {1:#hit}.",
    Told.DESTROY: "  {0:cat} loses {1:card} for good.",
    Told.WIN: "\n{who} wins.",
    Told.DRAW: "\nBoth reach their last kill at once: a draw.",
    Told.TIMEOUT: "\nThe turn limit is reached: a timeout, and nobody's win.",
}


def damage(packed: int) -> str:
    amount, source = divmod(packed, len(Source))
    return str(amount) if source == Source.ATTACKS else f"{amount} from {words(Source)[source]}"


def narrate(events: Sequence[Event], labels: Sequence[str], cards: Sequence[str]) -> Iterator[str]:
    """A cat is named with its seat and where it started, as in "Tiger 0a", since both teams may have one."""
    namers = {
        "card": cards.__getitem__,
        "cat": lambda cat: f"{cards[cat // CATS]} ({cat % CATS // TEAM_SIZE}{'abcdef'[cat % TEAM_SIZE]})",
        "position": lambda position: words(Position)[position].replace("_", " "),
        "status": words(Status).__getitem__,
        "stat": words(Stat).__getitem__,
        "damage": damage,
        "time": lambda turns: f"for {counted(turns, 'turn')}" if turns else "for one attack",
    }
    return Narrator(LINES, labels, namers).lines(events)
