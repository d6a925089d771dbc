"""A game's events as a story."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simulate.engine.rows import Event
from simulate.games.narration import counted, seat_names
from simulate.games.quacks.chips import chip_name
from simulate.games.quacks.components import GUEST
from simulate.games.quacks.vocabulary import Metal, Source, Told
from simulate.rules.settings import Settings

# {0} and {1} are the event's numbers, and {chip} is the first of them as a chip.
PHRASES = {
    Told.START: "starts on space {0}",
    Told.MOVE: "the next chip moves +{0}",
    Told.PLACE: "{chip} to space {1}",
    Told.FLASK: "uses the flask",
    Told.REFILL: "refills the flask",
    Told.LOOK: "looks at {chip}",
    Told.RETURN: "{chip} goes back to the bag",
    Told.SET_ASIDE: "{chip} waits beside the pot",
    Told.RESTART: "bags everything and brews afresh",
    Told.LIMIT: "the white limit is now {0}",
    Told.SHIELD: "is shielded for {0} more",
    Told.MULTIPLY: "the next chip moves {0} times as far",
    Told.ADVANCE: "the last chip moves to space {0}",
    Told.ROLLS: "every roll this round is made {0} times",
    Told.RUBY_RATE: "the ruby counts {0} times",
    Told.DROPLET: "droplet to space {0}",
    Told.TUBE: "tube droplet to glass {0}",
    Told.GAIN: "gains {chip}",
    Told.BUY: "buys {chip} for {1}",
    Told.GIVE_UP: "gives up {chip}",
    Told.PATIENT: "chooses this patient",
    Told.ESSENCE: "distils {0} essence",
    Told.SETTLE: "settles for the reward of space {0}",
    Told.BOWL: "{chip} to the overflow bowl",
    Told.HOLD: "holds {chip}",
    Told.KEEP: "keeps {chip} to open the next pot",
    Told.COPY: "the locoweed copies {chip}",
    Told.PASS_LEFT: "{chip} goes to seat {1}'s bag",
    Told.COINS: "has {0} coins to spend",
    Told.SWAP: "{chip} takes its place",
    Told.DISCOUNT: "droplet moves and refills cost {0}",
    Told.SPARE: "takes no penalty for the explosion",
    Told.IGNORED: "ignored, since it names a locked colour",
    Told.LEFT_OUT: "is left out of the card by this study; whatever it just got from it is undone",
    Told.GIFT: "gets a gift from seat {0}",
}
# The same, but not told when the number is 0.
AMOUNTS = {
    Told.SPEND_ESSENCE: "spends {0} essence",
    Told.MORE_ESSENCE: "gets {0} more essence",
    Told.BONUS_COINS: "will have {0} more coins",
}
POINTS_FROM = {Source.TRACK: " from the pot", Source.COINS: " for coins"}
LISTS = {Told.BOOK: "Books", Told.WITCH: "Witches", Told.PATIENT_OFFERED: "Patients"}
HEADINGS = (*LISTS, Told.ROUND, Told.CARD, Told.BREWING, Told.EVALUATION, Told.STANDING, Told.RESULT)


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
                yield from self.brews(run) if heading == Told.BREWING else self.deeds(run)
            else:
                heading = kind
                yield from self.heading(run)

    def heading(self, run: list[Event]) -> Iterator[str]:
        first = run[0]
        match first.kind:
            case Told.BOOK | Told.WITCH | Told.PATIENT_OFFERED:
                titles = ", ".join(self.titles[event.first] for event in run if event.first)
                yield (
                    f"  Visiting: {titles}."
                    if len(run) == 1 and first.kind == Told.WITCH
                    else f"{LISTS[Told(first.kind)]}: {titles}."
                )
            case Told.ROUND:
                yield from ("", f"Round {first.first}. {self.names[first.seat]} is the start player.")
            case Told.CARD:
                yield f"  Fortune card: {self.titles[first.first]}."
            case Told.BREWING:
                yield "  Brewing, all at once:"
            case Told.EVALUATION:
                yield "  Evaluation:"
            case Told.STANDING:
                yield f"  Scores: {', '.join(str(event.first) for event in run)}."
            case Told.RESULT:
                yield from ("", "Final scores:")
                yield from (self.result(event, run) for event in sorted(run, key=lambda event: event.second))

    def result(self, event: Event, run: list[Event]) -> str:
        winners = sum(other.second == 1 for other in run)
        level = sum(other.first == event.first for other in run)
        verdict = ", shares the win" if winners > 1 else ", wins on the furthest pot" if level > 1 else ", wins"
        return f"  {self.names[event.seat]}: {counted(event.first, 'point')}{verdict * (event.second == 1)}"

    def brews(self, events: list[Event]) -> Iterator[str]:
        """The players draw in step, but one pot at a time is easier to follow."""
        for seat in sorted({event.seat for event in events}):
            lines: list[str] = []
            for event in events:
                if event.seat != seat:
                    continue
                if event.kind == Told.WHITES:
                    lines[-1] += f", whites {event.first}"
                elif phrase := self.phrase(event):
                    lines.append(self.credited(phrase, event.third))
            yield f"    {self.names[seat]} {lines[0]}"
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
            case Told.POINTS:
                return f"scores {first}{POINTS_FROM.get(Source(second), '')}" if first else ""
            case Told.RUBIES:
                return f"{'takes' if first > 0 else 'pays'} {counted(abs(first), 'ruby', 'rubies')}" if first else ""
            case Told.RATS:
                return f"{'gets' if first > 0 else 'gives up'} {counted(abs(first), 'rat space')}" if first else ""
            case Told.WHITES:
                return f"whites {first}"
            case Told.EXPLODE:
                return f"EXPLODES, over the limit of {first}{', but is shielded' * second}"
            case Told.STOP:
                return "" if second else f"stops on space {first}"
            case Told.ROLL:
                return f'rolls "{self.settings["die"][first]}"'
            case Told.FORGO:
                return f"exploded, and takes the {'points' if first else 'coins'}"
            case Told.SPACE:
                coins, points = self.settings["track.coins"][first], self.settings["track.points"][first]
                return f"scoring space {first} shows {counted(coins, 'coin')} and {counted(points, 'point')}"
            case Told.CALL:
                return "calls her, free" if first == GUEST else f"calls her, for the {Metal(first).name.lower()} penny"
            case Told.PENNY:
                return f"{'takes back' if second else 'gives up'} the {Metal(first).name.lower()} penny"
            case Told.NEXT_ROUND:
                promised = [counted(first, "rat space")] * (first > 0) + [f"a pick of {counted(second, 'chip')}"] * (
                    second > 0
                )
                return f"gets {' and '.join(promised)} next round" if promised else ""
            case kind if kind in AMOUNTS:
                return AMOUNTS[Told(kind)].format(first) if first else ""
        template = PHRASES[Told(event.kind)]
        return template.format(first, second, chip=chip_name(first) if "{chip}" in template else "")
