"""Quest for the Antidote as a person at the table sees it."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from simulate.engine.primitives import members
from simulate.engine.rows import Event
from simulate.engine.state import NOBODY
from simulate.framework.reporting.narration import UNSEEN, counted, lasting
from simulate.framework.reporting.screen import CardScreen, facts, joined, spoken
from simulate.games.antidote.kernel.components import FACE_DOWN, INGREDIENTS, NO_CARD, NOWHERE, STOP
from simulate.games.antidote.kernel.routes import chart_of
from simulate.games.antidote.kernel.state import Pawn, View
from simulate.games.antidote.kernel.vocabulary import EventKind, Ground, Kind, Moment, Variant

WINDOWS = {
    Moment.TURN_START: "as the turn begins",
    Moment.MOVE_ROLL: "after the roll to move",
    Moment.REVEAL: "now that the monster is revealed",
    Moment.DUEL_ROLL: "before the duel is rolled",
    Moment.ARRIVAL: "before the game is won",
    Moment.ON_MEDDLED: "in answer",
    Moment.ON_EXPIRE: "before you expire",
}


class AntidoteScreen(CardScreen):
    questions: ClassVar = {
        "step": "Where do you step? You have {view.me.steps_left:#step} left.",
        "keep_fighting": "You need {view.table.fight.level} or more on the d10, against {0:text}",
        "play_card": "Play a card {view.table.moment:window}?",
        "cash_card": "Cash a Meddling card for {view.rules.cash_breaths:#breath} {view.table.moment:window}?",
        "cash_to_live": "You would expire. Cash a Meddling card for {view.rules.cash_breaths:#breath}?",
        "use_card": "Use this card? {0:text}",
        "roll_again": "Have the die of {0:seat} rolled again?",
        "pick_rival": "At whom do you aim {0:card}?",
        "duel": "Whom do you challenge to a duel?",
        "loot_body": "Loot the body of {0:seat}?",
        "pick_prize": "What do you want from {0:seat}?",
        "pick_ingredient": "Which ingredient does {0:card} act on, for {view.table.target:seat}?",
        "pick_card": "Which card does {0:seat} lose?",
        "pick_space": "Where does {0:card} move {view.table.target:seat}?",
        "place_debris": "Where does the debris go?",
        "pick_deck": "At which monster deck do you peek?",
        "collect_unneeded": "Collect {0:ingredient}, to give away later?",
        "give": "Which ingredient do you give to {0:seat}?",
        "destroy": "Destroy {0:ingredient}?",
        "take_errand": "Will you fetch {0:ingredient} for the team?",
        "sit_out": "You have nothing to fetch. Pass this turn?",
    }
    fixed_options: ClassVar = {
        "step": {STOP: "Stop here"},
        "keep_fighting": {0: "Retreat", 1: "Roll"},
        **{name: {NO_CARD: "No"} for name in ("play_card", "cash_card", "cash_to_live")},
        "pick_card": {NO_CARD: "A Meddling card, at random"},
        "give": {INGREDIENTS: "None"},
    }

    def namers(self) -> dict[str, Callable[[int], object]]:
        return super().namers() | {"ingredient": self.ingredient, "window": lambda n: WINDOWS.get(Moment(n), "now")}

    def space(self, number: int) -> str:
        return str(self.rules.cards["board"][number]["name"])

    def ingredient(self, number: int) -> str:
        return self.space(self.rules.board.sites[number])

    def ingredients(self, bits: int) -> str:
        return joined(map(self.ingredient, members(bits)))

    def deck(self, number: int) -> str:
        return f"deck {list(self.rules.board_map.reds)[number]}"

    def table(self, view: View) -> Iterator[str]:
        table = view.table
        for pawn in table.pawns:
            yield f"{self.seats[pawn.index]}: {self.pawn(view, pawn)}."
        corners = zip(table.corners, view.board.corners, strict=True)
        loot = (f"{'a card' if n == FACE_DOWN else self.name(n)} at {self.space(at)}" for n, at in corners if n)
        yield f"Loot: {joined(loot)}."
        tops = (site.top and f"{self.name(site.top)} on {self.deck(n)}" for n, site in enumerate(table.decks))
        empty = (not site.monsters and f"{self.deck(n)} is empty" for n, site in enumerate(table.decks))
        yield f"Monsters: {joined([*tops, *empty], 'all are face down')}."
        if table.debris != NOWHERE:
            yield f"Debris blocks {self.space(table.debris)}."
        if table.delivered:
            yield f"Delivered: {self.ingredients(table.delivered)}."

    def pawn(self, view: View, pawn: Pawn) -> str:
        needs, state = pawn.recipe & ~pawn.held & ~view.table.taken, counted(pawn.breaths, "breath")
        items = [self.name(item.card) + f" ({counted(item.uses, 'use')})" * bool(item.uses) for item in pawn.items]
        effects = [f"{self.name(each.card)}{lasting(each.turns)}" for each in pawn.conditions]
        effects += self.lingering(view.table, view.rules.parts, pawn.index)
        copies = ", with copies" * (len(pawn.face_up) < pawn.meddling_count)
        return facts(
            f"at {self.space(pawn.space)}",
            state if pawn.alive else "expired",
            needs and f"needs {self.ingredients(needs)}",
            f"holds {joined([*map(self.ingredient, members(pawn.held)), *items])}",
            pawn.meddling_count and counted(pawn.meddling_count, "Meddling card"),
            len(pawn.face_up) and f"face up: {joined(map(self.name, pawn.face_up))}{copies}",
            effects and f"under {joined(effects)}",
            pawn.hut_shut and "shut out of the hut",
            pawn.turns_to_skip and f"misses {counted(pawn.turns_to_skip, 'turn')}",
            pawn.owed_fights and f"owes {counted(pawn.owed_fights, 'fight')}",
        )

    def own(self, view: View) -> Iterator[str]:
        who, hand = self.seats[view.seat], view.hand
        if hand.recipe != view.me.recipe:
            yield f"{who}, face-down recipe: {self.ingredients(hand.recipe)}."
        yield f"{who}, Meddling in hand: {joined(map(self.name, sorted(hand.meddling)))}."
        for number, card in enumerate(hand.peeked):
            if card and not view.table.decks[number].top:
                yield f"{who} knows that {self.name(card)} lies on {self.deck(number)}."

    def as_seen(self, event: Event, view: View) -> Event | None:
        is_own, is_flipped = event.seat == view.seat, view.rules.variant == Variant.FLIP_FLOP
        match event.kind:
            case EventKind.CORNER if is_flipped:
                return None
            case EventKind.RECIPE | EventKind.WORSENS:
                is_seen = not view.rules.is_blind and (is_own or not is_flipped)
            case EventKind.GAIN_CARD | EventKind.LOSE_CARD:
                is_seen = is_own or is_flipped or view.rules.cards[event.first].kind != Kind.MEDDLING
            case _:
                is_seen = is_own or event.kind != EventKind.PEEK
        return event if is_seen else event._replace(first=UNSEEN)

    def option(self, view: View, name: str, option: int) -> str:
        if name == "step":
            space = view.here.exits[option - 1]
            crosses = space == view.here.across and view.table.decks[view.here.number].monsters and not view.me.has_pass
            return self.place(view, space, view.me) + (" (the monster deck is in the way)" if crosses else "")
        if name in ("pick_space", "place_debris"):
            target = view.table.target
            is_for_target = name == "pick_space" and target not in (NOBODY, view.seat)
            return self.place(view, option, view.table.pawns[target] if is_for_target else view.me)
        if name in ("pick_ingredient", "give", "pick_prize"):
            return self.ingredient(option) if option < INGREDIENTS else self.text(option - INGREDIENTS)
        if name == "pick_deck":
            return f"{self.deck(option)}, at {self.place(view, view.board.reds[option], view.me)}"
        if name == "duel" and option == view.seat:
            return "nobody"
        return self.text(option) if name == "cash_card" else super().option(view, name, option)

    def place(self, view: View, space: int, pawn: Pawn) -> str:
        """With what a look at the board would show: how far it is to all that the pawn wants."""
        board, cost, kind = view.board, chart_of(view.rules, pawn).cost, Ground(view.board.spaces[space].kind)
        wanted = view.wanted if pawn.index == view.seat else pawn.recipe & ~pawn.held
        goals = sorted((board.sites[n] for n in members(wanted)), key=lambda goal: cost[goal][space]) or [board.hut]
        ways = joined(f"{self.space(goal)} {cost[goal][space]}" for goal in goals)
        return self.space(space) + f" ({spoken(kind)})" * (kind != Ground.PATH) + f". Steps from there to {ways}"
