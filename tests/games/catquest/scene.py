"""Sets a scene of Cat Quest in the game's words."""

from unittest.mock import patch

from simulate.engine.primitives import members
from simulate.games.catquest import PLACES_PER_CAT, TEAM_SIZE, Move, Status
from simulate.games.catquest.kernel import dealing, derived_stats, statuses, turns
from simulate.games.catquest.kernel.attacks import attack_options, enemies_in_reach, support_options
from simulate.games.catquest.kernel.damage import suffer
from simulate.games.catquest.kernel.vocabulary import Outcome, Source
from simulate.games.catquest.setup.teams import POSITIONS, pack_team, read_team
from simulate.rules.layers import Layer
from tests.games.scripted import ScriptedTable, write_table

HEADS, TAILS = 2, 1  # on heads the thing happens: the attack, the poison, the effect
FALLBACK = "fallback"
PLAIN = {
    "cats": [{"id": "plain", "hp": 60, "energy": 10, "attacks": "jab"}],
    "attacks": [{"id": "jab", "cost": 1, "damage": 20}],
    "items": [],
}


class Scene(ScriptedTable):
    """Cats 0 to 5 are seat 0's and 6 to 11 seat 1's, front left first. Coins are rolled as HEADS or TAILS.

    `cats`, `attacks` and `items` add rows to the stand-in tables. `teams` maps a cat's number to its id, or to its keys
    in a team file; any other is "plain": 60 HP, 10 energy, and "jab" for 20 at cost 1. `supplies` has a list per seat.
    """

    def __init__(self, monkeypatch, folder, teams=None, supplies=((), ()), set=None, seed=0, **tables):
        for table, rows in PLAIN.items():
            if rows := [*rows, *tables.pop(table, [])]:
                write_table(folder / f"{table}_additions.csv", rows)
        assert not tables
        super().__init__(monkeypatch, "catquest", 2, rules=folder, set=set, seed=seed)
        self.numbers = self.rules.collection.numbers
        self.ids = ["", *(row.id for _, row in self.rules.collection.rows), FALLBACK]
        # Both seats have the one scripted bot, so the second gets a label of its own for its team.
        line_up = self.worker.match.line_up
        line_up.players[1], line_up.players[1].label = line_up.players[0], 1
        self.game.engine.seat_states[1].player = line_up.players[1]
        for seat in (0, 1):
            sheet = {"supply": list(supplies[seat])}
            for slot, position in enumerate(POSITIONS):
                given = (teams or {}).get(TEAM_SIZE * seat + slot, "plain")
                keys = {"cat": given} if isinstance(given, str) else {"cat": "plain", **given}
                sheet |= {f"{position}.{key}": value for key, value in keys.items()}
            team = read_team(Layer("the scene", sheet), self.rules.collection, self.rules.settings)
            pack_team(self.game.teams[seat], team, self.rules.collection)
        dealing.setup(self.game)
        self.table, self.cats, self.tallies = self.game.table, self.game.table.cats, self.game.tallies

    # Arranging

    def has(self, cat, hp=None, energy=None):
        self.cats[cat].hp, self.cats[cat].energy = (
            hp or self.cats[cat].hp,
            self.cats[cat].energy if energy is None else energy,
        )
        derived_stats.recompute_stats(self.game, self.cats[cat])
        return self

    def suffers(self, cat, *names):
        """Statuses that an enemy gave it in an earlier turn."""
        for name in names:
            statuses.inflict(self.game, self.cats[cat], Status[name.upper()], 0, self.cats[(cat + TEAM_SIZE) % 12])
        self.cats[cat].new_statuses = 0
        return self

    def loses(self, *cats):
        """They die, one after another, at the hands of the enemy."""
        for cat in cats:
            suffer(self.game, self.cats[cat], 9999, Source.EFFECTS, (cat + TEAM_SIZE) % 12)
        return self

    def afresh(self):
        """As it was first set, which is much quicker than a new scene."""
        for queue in (self.replies, self.faces, self.asked, self.dice):
            queue.clear()
        dealing.setup(self.game)
        return self

    # Playing

    def attack(self, cat, attack, target, *faces):
        """A turn of that cat's seat. An attack on its own side is the move SUPPORT."""
        seat = cat // TEAM_SIZE
        decisions = ("pick_support", "pick_friend") if seat == target // TEAM_SIZE else ("pick_attack", "pick_target")

        def option(view):
            return cat % TEAM_SIZE * PLACES_PER_CAT + [self.ids[card] for card in view.gear(cat).attacks].index(attack)

        move = Move.SUPPORT if seat == target // TEAM_SIZE else Move.ATTACK
        return self.move(seat, move, *faces, **dict(zip(decisions, (option, target), strict=True)))

    def move(self, seat, move, *faces, **answers):
        """A turn of this kind, as in `move(0, Move.EAT, pick_eater=1)`. An answer that is not asked for is dropped."""
        for decision, answer in {"pick_move": move, **answers}.items():
            self.answers(seat, decision, answer)
        self.turn(*faces, seat=seat)
        for decision in ("pick_move", *answers):
            self.replies[seat, decision].clear()
        return self

    def swap(self, first, second, *faces):
        pair = first % TEAM_SIZE * PLACES_PER_CAT + second % TEAM_SIZE
        return self.move(first // TEAM_SIZE, Move.SWAP, *faces, pick_swap=pair)

    def idles(self, seat, *faces):
        """A turn that harms nobody: the seat swaps its last two cats."""
        return self.swap(TEAM_SIZE * seat + 4, TEAM_SIZE * seat + 5, *faces)

    def equip(self, cat, item, **answers):
        return self.move(cat // TEAM_SIZE, Move.EQUIP, pick_item=item, pick_bearer=cat, **answers)

    def unequip(self, cat, kind):
        return self.move(cat // TEAM_SIZE, Move.UNEQUIP, pick_removal=cat % TEAM_SIZE * PLACES_PER_CAT + kind)

    def eat(self, cat, *faces):
        return self.move(cat // TEAM_SIZE, Move.EAT, *faces, pick_eater=cat)

    def level_up(self, cat, rainbow=False, **answers):
        return self.move(cat // TEAM_SIZE, Move.LEVEL_UP, pick_level_up=cat + 12 * rainbow, **answers)

    def revive(self, cat, item):
        return self.move(cat // TEAM_SIZE, Move.USE_ITEM, pick_item=item, pick_affected=cat)

    # Looking

    def hp(self, *cats):
        return [self.cats[cat].hp for cat in cats]

    def statuses(self, cat):
        return [Status(status).name.lower() for status in members(self.cats[cat].statuses)]

    def items(self, cat):
        return [self.ids[item] for item in self.game.hands[cat // TEAM_SIZE].gear[cat % TEAM_SIZE].items if item]

    def supply(self, seat):
        return sorted(self.ids[item] for item in self.game.hands[seat].supply)

    def line(self, seat):
        """Its cats by position."""
        return list(self.table.lines[seat])

    def energy(self, *cats):
        return [self.cats[cat].energy for cat in cats]

    def card(self, cat):
        return self.ids[self.cats[cat].card]

    def shown(self, cat):
        """Those of its items that the rival can see."""
        return [self.ids[item] for item in self.cats[cat].shown if item]

    def moves(self, seat):
        """The kinds of move that it would be offered now."""
        with patch.object(turns, "choose", return_value=Move.PASS) as choose, patch.object(turns, "make_another_move"):
            turns.make_move(self.game, seat)
        return {Move(move) for move in members(choose.call_args.args[3])}

    def usable(self, cat):
        """The attacks that it could make now, in the order of their places."""
        seat, slot = divmod(cat, TEAM_SIZE)
        options = members(attack_options(self.game, seat, -1) | support_options(self.game, seat))
        attacks = self.game.hands[seat].gear[slot].attacks
        return [self.ids[attacks[option % PLACES_PER_CAT]] for option in options if option // PLACES_PER_CAT == slot]

    def targets(self, cat):
        return list(members(enemies_in_reach(self.game, self.cats[cat])))

    def pairs(self, seat):
        """The slots that it could swap now."""
        return {divmod(option, PLACES_PER_CAT) for option in members(turns.swaps(self.game, seat))}

    @property
    def result(self):
        """None while the game goes on; then its outcome and the seats that won."""
        if not self.game.is_over:
            return None
        self.finish()
        return Outcome(self.game.summary.outcome).name.lower(), [seat for seat in (0, 1) if self.tallies[seat].won]

    def option_for(self, word, decision, view):
        return self.numbers["items", word]
