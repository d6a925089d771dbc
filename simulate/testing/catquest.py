"""Sets a scene of Cat Quest in the game's words."""

from collections.abc import Mapping, Sequence
from typing import Any, Self
from unittest.mock import patch

from simulate.engine.primitives import members
from simulate.games.catquest import PLACES_PER_CAT, TEAM_SIZE, Move, Status
from simulate.games.catquest.kernel import dealing, derived_stats, statuses, turns
from simulate.games.catquest.kernel.attacks import attack_options, enemies_in_reach, support_options
from simulate.games.catquest.kernel.components import CATS
from simulate.games.catquest.kernel.damage import suffer
from simulate.games.catquest.kernel.levelling import level_ups
from simulate.games.catquest.kernel.state import Game
from simulate.games.catquest.kernel.vocabulary import Outcome, Source
from simulate.games.catquest.setup.teams import POSITIONS, pack_team, read_team
from simulate.planning.plans import Paths, make_rules
from simulate.rules.layers import Layer
from simulate.testing.mistakes import SceneError, member
from simulate.testing.rows import Rows, free_id, ids_in, with_rows
from simulate.testing.scripted import Changes, Reply
from simulate.testing.stage import Stage
from simulate.testing.turns import TurnTable

__tracebackhide__ = True

HEADS, TAILS = 2, 1  # on heads the thing happens: the attack, the poison, the effect
FALLBACK = "fallback"
TABLES = ("cats", "attacks", "items")


class Scene(TurnTable):
    """Cats 0 to 5 are seat 0's and 6 to 11 seat 1's, front left first. Coins are rolled as HEADS or TAILS.

    `cats`, `attacks` and `items` add rows to the tables. `teams` maps a cat's number to its id, or to its keys
    in a team file; any other is "plain": 60 HP, 10 energy, and "jab" for 20 at cost 1. `supplies` has a list per seat.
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
        teams: Mapping[int, str | Mapping[str, Any]] | None = None,
        supplies: Sequence[Sequence[str]] = ((), ()),
        **tables: Rows,
    ) -> None:
        taken = ids_in("catquest", rules)
        plain, jab = free_id("plain", taken), free_id("jab", taken)
        fillers: dict[str, Rows] = {
            "cats": [{"id": plain, "hp": 60, "energy": 10, "attacks": jab}],
            "attacks": [{"id": jab, "cost": 1, "damage": 20}],
        }
        sources = with_rows(stage, rules, TABLES, fillers, tables)
        super().__init__(stage, make_rules("catquest", variant, sources, set), players, seed)
        self.numbers: Mapping[tuple[str, str], int] = self.rules.collection.numbers
        for cat in teams or {}:
            self._cat(cat)
        self.ids = ["", *(row.id for _, row in self.rules.collection.rows), FALLBACK]
        # Both seats have the one scripted bot, so the second gets a label of its own for its team.
        line_up = self.worker.match.line_up
        line_up.players[1], line_up.players[1].label = line_up.players[0], 1
        self.game.engine.seat_states[1].player = line_up.players[1]
        for seat in (0, 1):
            sheet: dict[str, Any] = {"supply": list(supplies[seat]) if seat < len(supplies) else []}
            for slot, position in enumerate(POSITIONS):
                given = (teams or {}).get(TEAM_SIZE * seat + slot, plain)
                keys = {"cat": given} if isinstance(given, str) else {"cat": plain, **given}
                sheet |= {f"{position}.{key}": value for key, value in keys.items()}
            team = read_team(Layer("the scene", sheet), self.rules.collection, self.rules.settings)
            pack_team(self.game.teams[seat], team, self.rules.collection)
        dealing.setup(self.game)
        self.table, self.cats, self.tallies = self.game.table, self.game.table.cats, self.game.tallies
        self.events.clear()

    # Arranging

    def has(self, cat: int, hp: int | None = None, energy: int | None = None) -> Self:
        self._cat(cat)
        self.cats[cat].hp, self.cats[cat].energy = (
            hp or self.cats[cat].hp,
            self.cats[cat].energy if energy is None else energy,
        )
        derived_stats.recompute_stats(self.game, self.cats[cat])
        return self

    def suffers(self, cat: int, *names: str) -> Self:
        """Statuses that an enemy gave it in an earlier turn."""
        for name in names:
            statuses.inflict(
                self.game, self.cats[cat], member("status", name, list(Status)), 0, self.cats[(cat + TEAM_SIZE) % CATS]
            )
        self.cats[cat].new_statuses = 0
        return self

    def loses(self, *cats: int) -> Self:
        """They die, one after another, at the hands of the enemy."""
        for cat in cats:
            suffer(self.game, self.cats[cat], 9999, Source.EFFECTS, (cat + TEAM_SIZE) % CATS)
        return self

    # Playing

    def attack(self, cat: int, attack: str, target: int, *faces: int) -> Self:
        """A turn of that cat's seat. An attack on its own side is the move SUPPORT."""
        seat = self._cat(cat) // TEAM_SIZE
        self._cat(target)
        self._card(attack)
        decisions = ("pick_support", "pick_friend") if seat == target // TEAM_SIZE else ("pick_attack", "pick_target")

        def option(view: Any) -> int:
            own = [self.ids[card] for card in view.gear(cat).attacks]
            number = cat % TEAM_SIZE * PLACES_PER_CAT + own.index(attack) if attack in own else None
            if number is None or number not in view.options:
                raise self._cannot_use(cat, attack, self.usable(cat))
            return number

        move = Move.SUPPORT if seat == target // TEAM_SIZE else Move.ATTACK
        answers: dict[str, Reply] = {decisions[0]: option, decisions[1]: target}
        usable, times_asked = self.usable(cat), len(self.offered(seat, decisions[0]))
        self.move(seat, move, *faces, **answers)
        if attack not in usable and len(self.offered(seat, decisions[0])) == times_asked:
            raise self._cannot_use(cat, attack, usable)  # the seat had one attack or none, so it was not asked
        return self

    def move(self, seat: int, move: Move, *faces: int, **answers: Reply) -> Self:
        """A turn of this kind, as in `move(0, Move.EAT, pick_eater=1)`. An answer that is not asked for is dropped."""
        self.answers(seat, "pick_move", move)
        for decision, answer in answers.items():
            self.answers(seat, decision, answer)
        self.turn(*faces, seat=seat)
        for decision in ("pick_move", *answers):
            self.replies[seat, decision].clear()
        return self

    def swap(self, first: int, second: int, *faces: int) -> Self:
        pair = first % TEAM_SIZE * PLACES_PER_CAT + second % TEAM_SIZE
        return self.move(first // TEAM_SIZE, Move.SWAP, *faces, pick_swap=pair)

    def idles(self, seat: int, *faces: int) -> Self:
        """A turn that harms nobody: the seat swaps its last two cats."""
        return self.swap(TEAM_SIZE * seat + 4, TEAM_SIZE * seat + 5, *faces)

    def equip(self, cat: int, item: str, **answers: Reply) -> Self:
        return self.move(cat // TEAM_SIZE, Move.EQUIP, pick_item=item, pick_bearer=cat, **answers)

    def unequip(self, cat: int, kind: int) -> Self:
        return self.move(cat // TEAM_SIZE, Move.UNEQUIP, pick_removal=cat % TEAM_SIZE * PLACES_PER_CAT + kind)

    def eat(self, cat: int, *faces: int) -> Self:
        return self.move(cat // TEAM_SIZE, Move.EAT, *faces, pick_eater=cat)

    def level_up(self, cat: int, rainbow: bool = False, **answers: Reply) -> Self:
        seat, option = self._cat(cat) // TEAM_SIZE, cat + CATS * rainbow
        if option not in members(level_ups(self.game, seat)):  # or a seat with one way to level up would take that
            lacks = (
                "cannot take a rainbow rare" if rainbow else "has no next level. For a rainbow rare, give rainbow=True"
            )
            raise self._mistake(f"cat {cat} {lacks}.")
        return self.move(seat, Move.LEVEL_UP, pick_level_up=option, **answers)

    def revive(self, cat: int, item: str) -> Self:
        return self.move(cat // TEAM_SIZE, Move.USE_ITEM, pick_item=item, pick_affected=cat)

    # Looking

    def hp(self, *cats: int) -> list[int]:
        return [self.cats[cat].hp for cat in cats]

    def statuses(self, cat: int) -> list[str]:
        return [Status(status).name.lower() for status in members(self.cats[cat].statuses)]

    def items(self, cat: int) -> list[str]:
        return [self.ids[item] for item in self.game.hands[cat // TEAM_SIZE].gear[cat % TEAM_SIZE].items if item]

    def supply(self, seat: int) -> list[str]:
        return sorted(self.ids[item] for item in self.game.hands[seat].supply)

    def line(self, seat: int) -> list[int]:
        """Its cats by position."""
        return list(self.table.lines[seat])

    def energy(self, *cats: int) -> list[int]:
        return [self.cats[cat].energy for cat in cats]

    def card(self, cat: int) -> str:
        return self.ids[self.cats[cat].card]

    def shown(self, cat: int) -> list[str]:
        """Those of its items that the rival can see."""
        return [self.ids[item] for item in self.cats[cat].shown if item]

    def moves(self, seat: int) -> set[Move]:
        """The kinds of move that it would be offered now."""
        with patch.object(turns, "choose", return_value=Move.PASS) as choose, patch.object(turns, "make_another_move"):
            turns.make_move(self.game, seat)
        return {Move(move) for move in members(choose.call_args.args[3])}

    def usable(self, cat: int) -> list[str]:
        """The attacks that it could make now, in the order of their places."""
        seat, slot = divmod(cat, TEAM_SIZE)
        options = members(attack_options(self.game, seat, -1) | support_options(self.game, seat))
        attacks = self.game.hands[seat].gear[slot].attacks
        return [self.ids[attacks[option % PLACES_PER_CAT]] for option in options if option // PLACES_PER_CAT == slot]

    def targets(self, cat: int) -> list[int]:
        return list(members(enemies_in_reach(self.game, self.cats[cat])))

    def pairs(self, seat: int) -> set[tuple[int, int]]:
        """The slots that it could swap now."""
        return {divmod(option, PLACES_PER_CAT) for option in members(turns.swaps(self.game, seat))}

    @property
    def result(self) -> tuple[str, list[int]] | None:
        """None while the game goes on; then its outcome and the seats that won."""
        if not self.game.is_over:
            return None
        self.finish()
        return Outcome(self.game.summary.outcome).name.lower(), [seat for seat in (0, 1) if self.tallies[seat].won]

    def _cannot_use(self, cat: int, attack: str, usable: list[str]) -> SceneError:
        others = ", ".join(usable) or "none"
        return self._mistake(f'cat {cat} cannot use "{attack}" now. The attacks that it can use are: {others}.')

    def _cat(self, cat: int) -> int:
        if cat not in range(2 * TEAM_SIZE):
            raise SceneError(f"there is no cat {cat!r}. Seat 0 has the cats 0 to 5, and seat 1 has 6 to 11.")
        return cat

    def _option_for(self, word: str, decision: str, view: Any) -> int:
        return self.numbers.get(("items", word)) or super()._option_for(word, decision, view)
