"""Sets a scene of Cat Quest in the game's words."""

from simulate.engine.primitives import members
from simulate.games.catquest import PLACES_PER_CAT, TEAM_SIZE, Move, Status, dealing, reckoning, statuses, turns
from simulate.games.catquest.standings import standings
from simulate.games.catquest.teams import POSITIONS, pack_team, read_team
from simulate.rules.layers import Layer
from tests.scripted import ScriptedTable, write_table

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
        self.game.host.chairs[1].player = line_up.players[1]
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
        reckoning.take_stock(self.game, self.cats[cat])
        return self

    def suffers(self, cat, *names):
        """Statuses that an enemy gave it in an earlier turn."""
        for name in names:
            statuses.inflict(self.game, self.cats[cat], Status[name.upper()], 0, self.cats[(cat + TEAM_SIZE) % 12])
        self.cats[cat].new_statuses = 0
        return self

    # Playing

    def turn(self, *faces, seat=None):
        """One turn with these dice and coins, all of which must be used: the next player's, or else this seat's."""
        self.table.mover = self.table.mover if seat is None else seat
        turns.play_turn(self.rolls(*faces).game)
        assert not self.faces, "some dice were not rolled"
        return self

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

    def finish(self):
        standings(self.game)
        return self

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

    def option_for(self, word, decision, view):
        return self.numbers["items", word]
