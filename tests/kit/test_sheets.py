"""A game of one's own with its cards in a sheet."""

from pathlib import Path

import openpyxl
import pytest

import simulate
from tests.kit.card_games import card_game, scores
from tests.kit.small_games import small_game

pytestmark = pytest.mark.usefixtures("plain_python", "cli")

COSTS = "total = 0\nfor card in g.cards_of(CARDS):\n    total += g.copies(card) * g.cards[card].cost\nreturn total"


def refusal(cli, *arguments):
    done = cli("run", "duel.py", "-n", 1, *arguments)
    assert done.status == 2, done.out
    return done.err


def test_set_additions_and_a_whole_sheet_each_change_the_cards():
    game = card_game(score=COSTS)
    Path("more").mkdir()
    Path("more/cards additions.csv").write_text("name,kind,cost,copies\nBoar,beast,5,2\n")
    Path("new cards.csv").write_text("Name;Kind;Cost;Qty\nTrick;Spell;7;3\n", "utf-16")
    assert scores(game)[0] == 4 * 1 + 2
    assert scores(game, set={"cards.pebble.cost": 3})[0] == 4 * 3 + 2
    assert scores(game, rules="more")[0] == 6 + 2 * 5
    assert scores(game, rules="new cards.csv")[0] == 3 * 7


def test_a_workbook_named_after_the_game_holds_its_sheets():
    game, book = card_game(score=COSTS), openpyxl.Workbook()
    Path("cards.csv").unlink()
    book.active.title = "Cards"
    for row in (["Name", "Kind", "Cost"], ["Trick", "Spell", 8]):
        book.active.append(row)
    book.save("duel.xlsx")
    assert scores(game)[0] == 8


def test_a_named_card_keeps_its_number_wherever_its_row_stands_and_a_column_can_name_a_card():
    game = card_game(score="return 10 * g.cards[TRICK].cost + g.cards[g.cards[TRICK].becomes].cost")
    assert scores(game, set={"cards.trick.becomes": "Pebble"})[0] == 21


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Trick,spell,12,1,", 'cards.csv, row 2, column "cost"'),
        ("Trick,spel,1,1,", 'Did you mean "spell"?'),
        ("Trick,spell,1,1,drwa 2", 'cards.csv, row 2, column "effects": unknown effect "drwa"'),
        ("Trick,spell,1,1,armour 2", 'put "passive:" before it'),
        ("Trick,spell,1,1,passive: chosen armour 2", 'nobody is "chosen"'),
        ("Tricks,spell,1,1,", "cards.csv: the game's code needs a card"),
    ],
)
def test_a_mistake_in_the_sheet_is_named_with_its_place(cli, row, said):
    card_game()
    Path("cards.csv").write_text(f"name,kind,cost,copies,effects\n{row}\n")
    assert said in refusal(cli)


def test_a_missing_sheet_and_an_unknown_card_are_named(cli):
    card_game()
    assert 'unknown card "peble"' in refusal(cli, "--set", "cards.trick.becomes=peble")
    Path("cards.csv").unlink()
    assert "cards.csv must lie beside it, with the header name,copies,kind,cost,becomes,effects" in refusal(cli)


def test_an_edit_is_seen_by_the_next_run_and_stored_games_replay_from_their_own_copy():
    game = card_game(
        "gold 2", turn="g.fire(seat, ON_PLAY, TRICK)\nkit.tell(g, seat, '{:card}: {}', TRICK, score(g, 0))"
    )
    simulate.run(game, games=1, out="before")
    Path("cards.csv").write_text(Path("cards.csv").read_text().replace("gold 2", "gold 5"))
    assert simulate.run(game, games=1, out="after").seats.score[0] == 5
    assert simulate.compare("before", "after").table("changed").key.tolist() == ["cards.trick.effects"]
    Path("cards.csv").unlink()
    assert "Trick: 2" in str(simulate.replay("before", 0))


@pytest.mark.parametrize(
    ("effects", "turns", "gold"),
    [
        ("gold 2; others gold 1", 1, [2, 1, 1]),
        ("left gold 3; right gold 4", 1, [0, 3, 4]),
        ("gold 3; gold -5", 1, [0, 0, 0]),
        ("gold 2 per=players", 1, [6, 0, 0]),
        ("draw 2; gold self.hand; gold deck", 1, [2 + 3, 0, 0]),
        ("left gold 4; all gold 1 if=each.gold<most.gold else all gold 10", 1, [1, 14, 1]),
        ("gold 1 or gold 3 or others gold 9", 1, [3, 0, 0]),
        ("gold 1; gold -2 and draw 5 or gold 1", 1, [2, 0, 0]),
        ("left gold 2 duration=2", 9, [0, 4, 0]),
        ("left gold 5 delay=2", 4, [0, 0, 0]),
        ("left gold 5 delay=2", 5, [0, 5, 0]),
        ("gold 1 whenever=others.turn_start duration=2", 9, [4, 0, 0]),
        ("add_counters 3; gold self.counters; gold left.counters", 1, [3, 0, 0]),
        ("on_hit: gold 9", 1, [0, 0, 0]),
    ],
)
def test_effects_do_what_they_say(effects, turns, gold):
    assert scores(card_game(effects, setup="g.fill(DECK, CARDS)"), set={"turns": turns}, strategies=[plain()]) == gold


def plain():
    Path("plain.py").write_text("from duel import game\nbot = game.strategy('plain')")
    return "plain.py"


def test_effects_go_round_from_their_player_so_the_last_card_goes_to_the_left():
    game = card_game("others draw 1", "g.fire(1, ON_PLAY, TRICK)", "g.add(TRICK, DECK)", "return g.size(HAND[seat])")
    assert scores(game) == [0, 0, 1]


def test_a_chosen_rival_is_picked_once_for_the_card():
    seats = simulate.run(card_game("chosen gold 1; chosen gold 2"), games=60).seats
    assert set(map(tuple, seats.groupby("game").score.agg(list))) == {(0, 3, 0), (0, 0, 3)}


@pytest.mark.parametrize(
    ("effects", "turn", "armour"),
    [
        ("passive: armour 2; others armour -1", "pass", [-2, 4, -2]),
        ("passive: armour 1 per=self.laid", "pass", [0, 4, 0]),
        ("armour 3 until=on_hit", "g.fire(0, ON_PLAY, TRICK)\ng.fire(1, ON_HIT, 0)", [3, 0, 0]),
        ("armour 3 until=on_hit", "g.fire(0, ON_PLAY, TRICK)\ng.fire(0, ON_HIT, 0)", [0, 0, 0]),
    ],
)
def test_a_modifier_sums_passives_and_what_lasts(effects, turn, armour):
    assert scores(card_game(effects, turn, "g.add(TRICK, LAID[1], 2)", "return g.total(seat, ARMOUR, LAID)")) == armour


def test_a_card_that_sets_itself_off_stops_four_deep():
    again = '@game.effect\ndef again(g, user):\n    "Again."\n    g.fire(user, ON_PLAY, TRICK)'
    assert scores(card_game("gold 1; again", top=again)) == [4, 0, 0]


def test_cards_are_said_back_and_one_that_never_fired_is_named():
    game = card_game("draw 2; others gold -1 if=self.gold>5")
    assert simulate.list_cards(game)[0]["does"].startswith("On play: its player draws 2. If its player's gold is more")
    assert (
        "untested: trick (play: others gold -1 if=self.gold>5)" in simulate.run(game, games=3).summary()["caveats"][0]
    )


def test_cards_are_handed_over_and_counted_in_the_detail_table():
    setup, costs = "g.add(TRICK, HAND[0])", COSTS.replace("g.cards_of(CARDS)", "g.cards_in(HAND[seat])")
    game = card_game(setup=setup, score=costs.replace("g.copies(card) * ", ""), handed=", handed_to=HAND")
    row = simulate.run(game, games=1, detail="cards").table("cards").iloc[0]
    assert (row.seat, row.card, row.times_received, row.times_taken) == (0, "trick", 1, 0)
    effects = simulate.impact(game, games=30).table().set_index("name")
    # Seat 0 wins anyway. Another seat ties it with a Trick, and loses with a Pebble.
    assert effects.effect.to_dict() == pytest.approx({"trick": 2 / 3 * 1 / 2, "pebble": 0})
    assert effects.kind.to_dict() == {"trick": "spell card", "pebble": "beast card"}


@pytest.mark.parametrize("step", ["setup", "turn"])
def test_a_card_is_dealt_in_place_of_another_and_the_deck_stays_the_same(step):
    deal = "g.fill(DECK, CARDS)\nfor each in range(3):\n    g.deal(DECK, HAND[each])"
    score = "return g.cards[g.top(HAND[seat])].cost * g.size(HAND[seat])"
    game = card_game(**{"turn": "pass", step: deal}, score=score)
    effects = simulate.impact(game, games=900).table().set_index("name")
    # The one Trick among five cards wins. With a Pebble, a seat shares the win if neither rival has it: half the time.
    for card, rate in (("trick", 1), ("pebble", 1 / 2 * 1 / 3)):
        assert effects.effect[card] == pytest.approx(rate - 1 / 3, abs=0.045)


TWO_DECKS = """\
g.add(TRICK, BOX, 4)
g.add(TRICK + 1, DECK, 4)
g.shuffle(BOX)
g.shuffle(DECK)
for each in range(3):
    g.deal(BOX, HAND[each])
    g.deal(DECK, HAND[each])"""
SHOWN_FIRST = """\
g.fill(DECK, CARDS)
g.reveal(DECK, 1)
shown = g.top(DECK)
{}
for each in range(3):
    g.deal(DECK, HAND[each])
g.resources[0][GOLD] = shown != g.cards_in({})[0]"""


@pytest.mark.parametrize(
    ("setup", "score"),
    [
        (TWO_DECKS, "g.cards_in(HAND[seat]).count(TRICK)"),
        (SHOWN_FIRST.format("g.put_under(shown, DECK, DECK)", "DECK"), "g.resources[seat][GOLD]"),
        (SHOWN_FIRST.format("", "HAND[0]"), "g.resources[seat][GOLD]"),
    ],
)
def test_dealing_a_card_for_a_study_mixes_no_decks_and_moves_no_card_that_was_shown(setup, score):
    box = 'BOX = game.zone("box", seen_by="nobody")'
    seats = simulate.impact(card_game(turn="pass", setup=setup, score=f"return {score}", top=box), games=60).table()
    assert seats.effect.tolist() == [0, 0]


def test_settings_and_columns_may_have_the_names_of_features():
    names = ("teams", "cards", "faction", "board", "columns", "zones", "sheet")
    parts = "tally=Tally, " + "".join(f"{name}=kit.Param(1, 0, 9), " for name in names)
    turn = "g.tallies[seat].faction = g.tallies[seat].team = " + " + ".join(f"g.rules.{name}" for name in names)
    game = small_game(turn, top="class Tally(kit.Record):\n    faction: int\n    team: int", parts=parts)
    results = simulate.run(game, games=1, set=dict.fromkeys(names, 2))
    assert (results.seats.faction.tolist(), results.summary()["factions"]) == ([14, 14], [])
