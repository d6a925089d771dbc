"""Sets a scene of Quacks in the game's words."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from simulate.games.quacks import Chip, Patient, Spend
from simulate.games.quacks.effects.reward_text import parse_chip, parse_reward
from simulate.games.quacks.kernel import bag, brewing, evaluation, gains, rounds
from simulate.games.quacks.kernel.chips import chip_name
from simulate.games.quacks.kernel.dealing import setup
from simulate.games.quacks.kernel.state import Game
from simulate.games.quacks.kernel.vocabulary import EventKind
from simulate.planning.plans import Paths, make_rules
from simulate.testing.mistakes import SceneError, member, place_of
from simulate.testing.rows import Rows
from simulate.testing.scripted import Changes, ScriptedTable
from simulate.testing.stage import Stage

__tracebackhide__ = True


def names(chips: Iterable[int]) -> list[str]:
    return [chip_name(chip) for chip in chips]


def chip_called(name: str) -> int:
    try:
        return parse_chip(name)
    except ValueError as error:
        raise SceneError(error) from None


def card_settings(tables: Mapping[str, Rows]) -> dict[str, Any]:
    """Quacks keeps its cards as settings, so a row of `cards` becomes `cards.ID.COLUMN`."""
    settings: dict[str, Any] = {}
    for table, rows in tables.items():
        place_of("table", table, ["cards"])
        for row in rows:
            if "id" not in row:
                raise SceneError(f'the card {dict(row)} needs an "id".')
            cells = {"title": row["id"], **row}
            settings |= {f"cards.{row['id']}.{key}": value for key, value in cells.items() if key != "id"}
    return settings


class Scene(ScriptedTable):
    """Chips are written "white 2", "purple" or "green 4".

    Each seat draws the chips given to `draws` and then stops; a seat given none draws one white 1. The die shows a
    blank unless `rolls` says otherwise. Other decisions take their defaults unless `answers` says otherwise.
    """

    game: Game

    def __init__(
        self,
        stage: Stage,
        players: int = 2,
        variant: str | None = None,
        set: Changes = None,
        rules: Paths = None,
        seed: int = 0,
        card: str | None = None,
        round: int = 1,
        patients: Sequence[str] = (),
        **tables: Rows,
    ) -> None:
        """`patients` names each seat's, the last for all further seats; it switches the essence phase on."""
        chosen = [member("patient", name, list(Patient)) for name in patients]
        essence = {"parts.essence": True, "fixed_patients": list(patients), "patients_on_offer": 8} if patients else {}
        changes = {**essence, **card_settings(tables), **(set or {})}
        super().__init__(stage, make_rules("quacks", variant, rules, changes), players, seed)
        self.scripts: defaultdict[int, deque[int]] = defaultdict(deque)
        # The players do nothing that the test did not ask for.
        self.quiet = {
            "buy": Chip.NONE,
            "spend_rubies": Spend.NOTHING,
            "keep_drawing": lambda view: bool(self.scripts[view.seat]),
        }
        for seat in range(players if chosen else 0):
            self.answers(seat, "pick_patient", chosen[min(seat, len(chosen) - 1)])
        self._spare = 0
        self.blank = len(self.game.rules.die)
        self.game.rules.die.append(parse_reward("nothing"))
        stage.script(self.game, bag, "blind_pick", self._pick)
        stage.script(self.game, gains, "die_face", lambda *_: self.faces.popleft() if self.faces else self.blank)
        if card:
            place_of("card", card, list(self.rules.numbers))
        self.card = card
        setup(self.game)
        self.table, self.seats = self.game.table, list(self.game.seats)
        self.table.round = round - 1

    # Arranging

    def draws(self, seat: int, *chips: str) -> Self:
        """Queue what comes out of the bag, drawn or looked at. Chips that the seat lacks are added to its bag."""
        self.scripts[self._seat(seat)].extend(map(chip_called, chips))
        for chip, count in Counter(self.scripts[seat]).items():
            self.owns(seat, *[chip_name(chip)] * (count - self.seats[seat].bag.count(chip)))
        return self

    def owns(self, seat: int, *chips: str) -> Self:
        """Add chips to a bag, leaving the supply alone."""
        for chip in map(chip_called, chips):
            self.seats[seat].bag.append(chip)
            self.seats[seat].owned[chip] += 1
        return self

    def rolls(self, *faces: str) -> Self:
        self.faces.extend(place_of("face", face, self.rules.settings["die"]) for face in faces)
        return self

    def may_roll(self, *faces: str) -> Self:
        """As `rolls`, but these faces may be left over."""
        self._spare += len(faces)
        return self.rolls(*faces)

    # Playing

    def brew(self) -> Self:
        """The round up to the bonus die: card, rats, pots and any essence phase."""
        self.game.deck.clear()
        if self.card:
            self.game.deck.append(self.rules.numbers[self.card])
        self.card = None
        rounds.start_round(self.game)
        brewing.brew(self.game)
        return self

    def evaluate(self) -> Self:
        evaluation.evaluate(self.game)
        return self

    def close(self) -> Self:
        rounds.close_round(self.game)
        return self

    def play(self) -> Self:
        """A whole round. Pots are empty afterwards, but keep their position and white total."""
        self.brew().evaluate().close()
        if len(self.faces) > self._spare:
            self._check_dice_are_used()
        return self

    # Looking

    def pot(self, seat: int) -> list[tuple[str, int]]:
        """[(chip, space), ...]"""
        pot = self.seats[seat].pot
        return list(zip(names(pot.chips), pot.spaces, strict=False))

    def bag(self, seat: int) -> Counter[str]:
        return Counter(names(self.seats[seat].bag))

    def _pick(self, game: Game, seat: Any, among: int) -> int:
        chips, script = list(seat.bag)[:among], self.scripts[seat.index]
        if script:
            if script[0] not in chips:
                raise self._mistake(
                    f"seat {seat.index} has no {chip_name(script[0])} left to draw. Add one with owns(...)."
                )
            return chips.index(script.popleft())
        return chips.index(Chip.WHITE_1) if Chip.WHITE_1 in chips else 0

    def _option_for(self, word: str, decision: str, view: Any) -> int:
        return chip_called(word)

    def _word_for(self, option: int, decision: str, view: Any) -> str:
        return f"{option} for none" if option == Chip.NONE else chip_name(option)

    def story(self) -> list[str]:
        """The blank face is the scene's own, so the game has no words for it."""
        events = [e for e in self.events if (e.kind, e[2]) != (EventKind.ROLL, self.blank)]
        return list(self.rules.narrate(events, ["scripted"] * len(self.seats)))
