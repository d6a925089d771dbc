"""A game's events as a story."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.framework.reporting.narration import counted, seat_names
from simulate.games.quacks.kernel.chips import chip_name
from simulate.games.quacks.kernel.components import GUEST
from simulate.games.quacks.kernel.vocabulary import EventKind, Metal, Source
from simulate.rules.settings import Settings

# {0} and {1} are the event's numbers, and {chip} is the first of them as a chip.
PHRASES = {
    EventKind.START: "starts on space {0}",
    EventKind.MOVE: "the next chip moves +{0}",
    EventKind.PLACE: "{chip} to space {1}",
    EventKind.FLASK: "uses the flask",
    EventKind.REFILL: "refills the flask",
    EventKind.LOOK: "looks at {chip}",
    EventKind.RETURN: "{chip} goes back to the bag",
    EventKind.SET_ASIDE: "{chip} waits beside the pot",
    EventKind.RESTART: "bags everything and brews afresh",
    EventKind.LIMIT: "the white limit is now {0}",
    EventKind.SHIELD: "is shielded for {0} more",
    EventKind.MULTIPLY: "the next chip moves {0} times as far",
    EventKind.ADVANCE: "the last chip moves to space {0}",
    EventKind.ROLLS: "every roll this round is made {0} times",
    EventKind.RUBY_RATE: "the ruby counts {0} times",
    EventKind.DROPLET: "droplet to space {0}",
    EventKind.TUBE: "tube droplet to glass {0}",
    EventKind.GAIN: "gains {chip}",
    EventKind.BUY: "buys {chip} for {1}",
    EventKind.GIVE_UP: "gives up {chip}",
    EventKind.PATIENT: "chooses this patient",
    EventKind.ESSENCE: "distils {0} essence",
    EventKind.SETTLE: "settles for the reward of space {0}",
    EventKind.BOWL: "{chip} to the overflow bowl",
    EventKind.HOLD: "holds {chip}",
    EventKind.KEEP: "keeps {chip} to open the next pot",
    EventKind.COPY: "the locoweed copies {chip}",
    EventKind.PASS_LEFT: "{chip} goes to seat {1}'s bag",
    EventKind.COINS: "has {0} coins to spend",
    EventKind.SWAP: "{chip} takes its place",
    EventKind.DISCOUNT: "droplet moves and refills cost {0}",
    EventKind.SPARE: "takes no penalty for the explosion",
    EventKind.IGNORED: "ignored, since it names a locked colour",
    EventKind.LEFT_OUT: "is left out of the card by this study; whatever it just got from it is undone",
    EventKind.GIFT: "gets a gift from seat {0}",
}
# The same, but not told when the number is 0.
AMOUNTS = {
    EventKind.SPEND_ESSENCE: "spends {0} essence",
    EventKind.MORE_ESSENCE: "gets {0} more essence",
    EventKind.BONUS_COINS: "will have {0} more coins",
}
POINTS_FROM = {Source.TRACK: " from the pot", Source.COINS: " for coins"}
LISTS = {EventKind.BOOK: "Books", EventKind.WITCH: "Witches", EventKind.PATIENT_OFFERED: "Patients"}
HEADINGS = (
    *LISTS,
    EventKind.ROUND,
    EventKind.CARD,
    EventKind.BREWING,
    EventKind.EVALUATION,
    EventKind.STANDING,
    EventKind.RESULT,
)


class Story:
    def __init__(self, settings: Settings, titles: Sequence[str], names: Sequence[str]) -> None:
        self.settings, self.titles = settings, titles
        self.names = seat_names(names)

    def lines(self, events: Sequence[Event]) -> Iterator[str]:
        heading = None
        told = (event for event in events if event.kind >= 0)
        for kind, group in groupby(told, lambda event: event.kind if event.kind in HEADINGS else None):
            run = list(group)
            if kind is None:
                yield from self.brews(run) if heading == EventKind.BREWING else self.deeds(run)
            else:
                heading = kind
                yield from self.heading(run)

    def heading(self, run: list[Event]) -> Iterator[str]:
        first = run[0]
        match first.kind:
            case EventKind.BOOK | EventKind.WITCH | EventKind.PATIENT_OFFERED:
                titles = ", ".join(self.titles[event.first] for event in run if event.first)
                yield (
                    f"  Visiting: {titles}."
                    if len(run) == 1 and first.kind == EventKind.WITCH
                    else f"{LISTS[EventKind(first.kind)]}: {titles}."
                )
            case EventKind.ROUND:
                yield from ("", f"Round {first.first}. {self.names[first.seat]} is the start player.")
            case EventKind.CARD:
                yield f"  Fortune card: {self.titles[first.first]}."
            case EventKind.BREWING:
                yield "  Brewing, all at once:"
            case EventKind.EVALUATION:
                yield "  Evaluation:"
            case EventKind.STANDING:
                yield f"  Scores: {', '.join(str(event.first) for event in run)}."
            case EventKind.RESULT:
                yield from ("", "Final scores:")
                yield from (self.result(event, run) for event in sorted(run, key=lambda event: event.second))

    def result(self, event: Event, run: list[Event]) -> str:
        winners = sum(other.second == 1 for other in run)
        level = sum(other.first == event.first for other in run)
        verdict = ", shares the win" if winners > 1 else ", wins on the furthest pot" if level > 1 else ", wins"
        return f"  {self.names[event.seat]}: {counted(event.first, 'point')}{verdict if event.second == 1 else ''}"

    def brews(self, events: list[Event]) -> Iterator[str]:
        """The players draw in step, but one pot at a time is easier to follow."""
        for seat in sorted({event.seat for event in events}):
            lines: list[str] = []
            for event in events:
                if event.seat != seat:
                    continue
                if event.kind == EventKind.WHITES and lines:
                    lines[-1] += f", whites {event.first}"
                elif phrase := self.phrase(event):
                    lines.append(self.credited(phrase, event.third))
            yield from (f"    {self.names[seat]} {line}" for line in lines[:1])
            yield from (f"      {line}" for line in lines[1:])

    def deeds(self, events: list[Event]) -> Iterator[str]:
        spoken = [(event, phrase) for event in events if (phrase := self.phrase(event))]
        for (seat, cause), run in groupby(spoken, lambda pair: (pair[0].seat, pair[0].third)):
            yield f"    {self.names[seat]}: {self.credited('; '.join(phrase for _, phrase in run), cause)}"

    def credited(self, phrase: str, cause: int) -> str:
        return f"{phrase} [{self.titles[cause]}]" if cause else phrase

    def phrase(self, event: Event) -> str:
        """Empty for a change of nothing."""
        first, second = event.first, event.second
        match event.kind:
            case EventKind.POINTS:
                return f"scores {first}{POINTS_FROM.get(Source(second), '')}" if first else ""
            case EventKind.RUBIES:
                return f"{'takes' if first > 0 else 'pays'} {counted(abs(first), 'ruby', 'rubies')}" if first else ""
            case EventKind.RATS:
                return f"{'gets' if first > 0 else 'gives up'} {counted(abs(first), 'rat space')}" if first else ""
            case EventKind.SOLD_OUT:
                return f"cannot have {' or '.join(chip_name(chip) for chip in members(first))}: sold out"
            case EventKind.WHITES:
                return f"whites {first}"
            case EventKind.EXPLODE:
                return f"EXPLODES, over the limit of {first}{', but is shielded' if second else ''}"
            case EventKind.STOP:
                return "" if second else f"stops on space {first}"
            case EventKind.ROLL:
                return f'rolls "{self.settings["die"][first]}"'
            case EventKind.FORGO:
                return f"exploded, and takes the {'points' if first else 'coins'}"
            case EventKind.SPACE:
                coins, points = self.settings["track.coins"][first], self.settings["track.points"][first]
                return f"scoring space {first} shows {counted(coins, 'coin')} and {counted(points, 'point')}"
            case EventKind.CALL:
                return "calls her, free" if first == GUEST else f"calls her, for the {Metal(first).name.lower()} penny"
            case EventKind.PENNY:
                return f"{'takes back' if second else 'gives up'} the {Metal(first).name.lower()} penny"
            case EventKind.NEXT_ROUND:
                promised = ([counted(first, "rat space")] if first > 0 else []) + (
                    [f"a pick of {counted(second, 'chip')}"] if second > 0 else []
                )
                return f"gets {' and '.join(promised)} next round" if promised else ""
            case kind if kind in AMOUNTS:
                return AMOUNTS[EventKind(kind)].format(first) if first else ""
        template = PHRASES[EventKind(event.kind)]
        return template.format(first, second, chip=chip_name(first) if "{chip}" in template else "")
