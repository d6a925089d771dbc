"""A game's events in words."""

from collections.abc import Callable, Iterator, Sequence

from simulate.engine.rows import Event
from simulate.engine.tables import words
from simulate.framework.reporting.narration import UNSEEN, Narrator, lasting
from simulate.games.catquest.kernel.components import CATS, TEAM_SIZE
from simulate.games.catquest.kernel.vocabulary import EventKind, Position, Source, Stat, Status

LINES = {
    EventKind.TEAM: "{who} fields:",
    EventKind.CAT: "  {0:cat}, {1:position}, {2} HP.",
    EventKind.BRINGS: "    In hand: {0:card}.",
    EventKind.STAKE: "  Stakes {0:#card}.",
    EventKind.TURN: "\nTurn {0}: {who}.",
    EventKind.PASS: "  Cannot attack, and passes.",
    EventKind.ATTACK: "  {0:cat} uses {1:card} on {2:cat}.",
    EventKind.SLEEPS_ON: "  It sleeps on.",
    EventKind.CONFUSED: "  It is confused, and hits itself.",
    EventKind.CRITICAL: "  A critical hit!",
    EventKind.BLOCKED: "  {0:cat} blocks it.",
    EventKind.HURT: "  {0:cat} takes {1:damage}: {2} HP.",
    EventKind.HEAL: "  {0:cat} heals {1}: {2} HP.",
    EventKind.ENERGY: "  {0:cat} now has {1} energy.",
    EventKind.DEATH: "  {0:cat} DIES: {2:#kill} for {1:seat}.",
    EventKind.REVIVE: "  {0:cat} is revived with {1} HP, {2:position}.",
    EventKind.PLACE: "  {0:cat} is now {1:position}.",
    EventKind.SWAP: "  {0:cat} changes places with {1:cat}.",
    EventKind.CAPTURE: "  Its {1:card} goes to {2:seat}.",
    EventKind.STATUS: "  {0:cat} gets the status {1:status}.",
    EventKind.IMMUNE: "  {0:cat} is immune to {1:status}.",
    EventKind.RECOVER: "  {0:cat} loses the status {1:status}.",
    EventKind.EQUIP: "    {0:cat} gets {1:card}.",
    EventKind.REPLACES: "    {1:card} replaces {2:card}.",
    EventKind.UNEQUIP: "  {0:cat} puts away {1:card}.",
    EventKind.EAT: "  {0:cat} eats {1:card}.",
    EventKind.LEVEL_UP: "  {0:cat} levels up to {1:card}: {2} HP.",
    EventKind.USE_ITEM: "  Uses {0:card}.",
    EventKind.EFFECT: "  An effect of {1:card} acts.",
    EventKind.MISS: "  An effect of {1:card} fails its chance.",
    EventKind.MODIFIER: "  {0:cat} gets {1:stat} {2:time}.",
    EventKind.GUARD: "  {0:cat} will block {1:#hit}.",
    EventKind.DESTROY: "  {0:cat} loses {1:card} for good.",
    EventKind.WIN: "\n{who} wins.",
    EventKind.DRAW: "\nBoth reach their last kill at once: a draw.",
    EventKind.TIMEOUT: "\nThe turn limit is reached: a timeout, and nobody's win.",
}


def damage(packed: int) -> str:
    amount, source = divmod(packed, len(Source))
    return str(amount) if source == Source.ATTACKS else f"{amount} from {words(Source)[source]}"


def cat_name(card: str, number: int) -> str:
    """With its seat and where it started, as in "Tiger (0a)", since both teams may have one."""
    return f"{card} ({number // TEAM_SIZE}{'abcdef'[number % TEAM_SIZE]})"


def narrate(events: Sequence[Event], labels: Sequence[str], cards: Sequence[str]) -> Iterator[str]:
    namers: dict[str, Callable[[int], object]] = {
        "card": lambda card: "an item" if card == UNSEEN else cards[card],
        "cat": lambda cat: cat_name(cards[cat // CATS], cat % CATS),
        "position": lambda position: words(Position)[position].replace("_", " "),
        "status": words(Status).__getitem__,
        "stat": words(Stat).__getitem__,
        "damage": damage,
        "time": lambda turns: (lasting(turns).strip() or "for now") if turns else "for one attack",
    }
    return Narrator(LINES, labels, {**namers, "player": namers["cat"]}).lines(events)
