"""`play`: whole games at the keyboard, what the screen holds, and that nothing is ever lost."""

import ctypes
import io
import json
import random
import re
import sys
from pathlib import Path

import pytest

import simulate
from simulate import shell
from simulate.engine.state import open_streams
from simulate.framework.reporting.screen import Screen
from simulate.games.drunkquest.reporting.screen import DrunkQuestScreen
from simulate.runs import partings
from simulate.runs.browsing import GENRES
from simulate.runs.dialogue import Dialogue
from tests import ROOT
from tests.kit.small_games import small_game
from tests.quick_means import shorten_waits

GUESSING = ROOT / "tests/own_games/guessing.py"
ALWAYS_FIRST = "1\n" * 2000


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(partings, "GAMES", 8)


@pytest.fixture
def keys(cli, monkeypatch):
    def call(typed, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return cli("play", *arguments)

    return call


@pytest.fixture
def uncompiled(monkeypatch):
    import numba  # noqa: F401  # it reads NUMBA_DISABLE_JIT once

    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    shorten_waits(monkeypatch.setattr)


def saved(folder):
    return json.loads(Path(folder, "choices.json").read_text())["choices"]


def drunkquest_cards(state, seat):
    table = state.table
    hidden = {card for other in range(len(table.players)) if other != seat for card in state.hands[other].cards}
    laid = [card for player in table.players for card in player.laid]
    return hidden, {*state.hands[seat].cards, *table.discards, *laid, *(play.card for play in table.chain)}


def antidote_cards(state, seat):
    table, is_flipped = state.table, any(card < 0 for card in state.table.corners)
    hands = [set(state.hands[pawn.index].meddling) for pawn in table.pawns]
    items = [item.card for pawn in table.pawns for item in pawn.items]
    hidden = set(state.corners) if is_flipped else set().union(*hands)
    hidden |= {card for other in state.hands for card in other.peeked}
    seen = {*hands[seat], *table.discards, *items, *state.hands[seat].peeked, table.fight.monster}
    return hidden, seen | {card for pawn in table.pawns for card in pawn.face_up}


def catquest_cards(state, seat):
    def held(hand):
        return {*hand.supply, *(item for gear in hand.gear for item in gear.items)}

    shown = {item for cat in state.table.cats for item in cat.shown}
    return held(state.hands[1 - seat]), {*held(state.hands[seat]), *shown, *state.table.discards[1 - seat]}


CARDS = {"drunkquest": drunkquest_cards, "antidote": antidote_cards, "catquest": catquest_cards}


class Onlooker:
    """Answers at random. At each question it holds the screen against the game's own record, in two ways."""

    def __init__(self, monkeypatch, capsys, cards=None):
        self.capsys, self.cards, self.luck = capsys, cards, random.Random(3)
        self.screen, self.leaks, self.questions, self.secrets, self.seen = "", [], 0, 0, set()
        before_game = Dialogue.before_game

        def note(dialogue, worker):
            self.dialogue, self.worker = dialogue, worker
            before_game(dialogue, worker)

        monkeypatch.setattr(Dialogue, "before_game", note)
        monkeypatch.setattr("builtins.input", self.answer)

    def answer(self, prompt):
        asked, shown = self.dialogue.advice[-1].asked, self.capsys.readouterr().out
        self.screen, self.questions = self.screen + shown, self.questions + 1
        if self.cards:
            self.look_for_names(shown.rpartition("\nSeat")[0], asked.seat)
        if self.questions % 3 == 1:
            self.deal_afresh(self.worker.views[asked.seat])
        number = self.luck.randint(1, len(asked.options))
        return str(1 if "Play a card" in asked.question or "Cash a" in asked.question else number)

    def look_for_names(self, shown, seat):
        """A card that has only ever lain in a hidden place is named nowhere."""
        hidden, seen = self.cards(self.worker.state, seat)
        self.seen |= seen | {self.worker.views[seat].subject}
        names = [self.dialogue.screen.name(card) for card in hidden - self.seen if card > 0]
        self.secrets += len(names)
        self.leaks += [name for name in names if re.search(rf"\b{re.escape(name)}[.,;]", shown)]

    def deal_afresh(self, view):
        """Nothing on the screen changes with what the seat has not seen."""
        state, screen = self.worker.state, self.dialogue.screen

        def look():
            return [*screen.table(view), *screen.rivals(view), *screen.own(view), screen.question(view)]

        real, before, events = bytes(state), look(), len(self.dialogue.events)
        state.engine.game_key += self.questions
        open_streams(state.engine)
        self.worker.match.kernel.redeal(state, view.seat)
        self.leaks += [line for line in look() if line not in before]
        ctypes.memmove(ctypes.addressof(state), real, len(real))
        del self.dialogue.events[events:]


@pytest.mark.parametrize(
    ("game", "variant"),
    [("quacks", "all_in"), ("antidote", None), ("antidote", "flip_flop"), ("catquest", None), ("drunkquest", None)],
)
def test_a_whole_game_of_ours_shows_nothing_hidden_and_replays(cli, monkeypatch, capsys, game, variant):
    onlooker = Onlooker(monkeypatch, capsys, CARDS.get(game))
    bots = "random" if game == "catquest" else None  # which brings items that stay secret
    ended = simulate.play(game, seat=1, variant=variant, strategies=bots, out="mine", seed=2)
    assert (ended["is_over"], onlooker.leaks) == (True, [])
    assert onlooker.questions > 30
    assert onlooker.secrets > 10 or game == "quacks"  # whose bags have no order, and hide nothing
    assert not re.search(r"view\.|[{}`]|\bNone\b(?![:\n])", onlooker.screen)
    assert simulate.load("mine").seats.score.tolist() == [row["score"] for row in ended["seats"]]
    told = cli("replay", "mine")
    assert told.status == 0 and "This matches the stored game" in told.out
    assert ended["partings"] and all(each["text"] in told.out for each in ended["partings"])


def test_the_onlooker_finds_a_leak(cli, monkeypatch, capsys):
    monkeypatch.setattr(DrunkQuestScreen, "as_seen", Screen.as_seen)
    monkeypatch.setattr(partings, "MOST_PLAYED_OUT", 0)
    onlooker = Onlooker(monkeypatch, capsys, drunkquest_cards)
    simulate.play("drunkquest", advisor="party", set={"win_level": 2})
    assert onlooker.leaks


@pytest.mark.parametrize("like", GENRES)
def test_a_whole_game_of_each_template_shows_nothing_hidden(cli, uncompiled, monkeypatch, capsys, like):
    monkeypatch.setattr(partings, "MOST_PLAYED_OUT", 0)
    onlooker = Onlooker(monkeypatch, capsys)
    ended = simulate.play(simulate.new_game("mine", like), seat=1, advisor="random", out="game", seed=1)
    assert (ended["is_over"], onlooker.leaks, simulate.replay("game").matches) == (True, [], True)
    assert onlooker.questions
    dealt = re.findall(r"deck to seat [^1]'s hand: (.*)\.", onlooker.screen)
    assert bool(dealt) == (like in ("deck", "draft", "coop"))
    assert all(re.fullmatch(r"a card|\d+ cards", cards) for cards in dealt)
    if like == "teams":
        assert set(re.findall(r"knows these teams. (.*)", onlooker.screen)) == {"Seat 1: saboteurs, seat 2: saboteurs."}
        assert "(wary): Wreck the mission?" in simulate.replay("game").story
        assert "(wary): Wreck" not in onlooker.screen
    if like in ("race", "grid"):  # nothing is secret, so all that the game tells is shown
        assert re.search("Seat 0 .* (moves|catches) ", onlooker.screen)


def test_a_secret_that_the_game_tells_or_that_all_choose_at_once_is_not_shown(keys, uncompiled):
    text = GUESSING.read_text().replace(
        "    tally.hidden_right =", '    kit.tell(g, seat, "hides {}", g.secret.coin)\n&'
    )
    text = text.replace("&", '    kit.announce(g, seat, "has flipped")\n    tally.hidden_right =')
    text = text.replace('"How much?", int', '"How much?", int, seen_by="all"')
    text = text.replace("g.choose(seat, BID, (1 << 13) - 1)", "g.choose_at_once(BID, any_bid)[seat]")
    Path("mine.py").write_text(
        text.replace("@game.defines", "def any_bid(g, seat):\n    return 8191\n@game.defines", 1)
    )
    first, _, later = keys(ALWAYS_FIRST, "mine.py", "--seat", 1, "--advisor", "bidder", "--out", "g").out.partition(
        "> "
    )
    assert "Seat 0 (bidder): How much?" not in first and "Seat 0 (bidder): How much? 1" in later
    assert "has flipped" in later and "hides" not in later and "hides" in simulate.replay("g").story


def test_a_card_that_acts_from_a_rivals_hand_is_not_named_though_another_copy_is_seen(keys, uncompiled):
    file = simulate.new_game("mine", "coop")
    turn = "    if card := g.pick_card("
    file.write_text(file.read_text().replace(turn, f"    g.fire_all(seat, ON_PLAY, HAND[seat])\n{turn}"))
    out = keys(ALWAYS_FIRST, file, "--advisor", "random", "--set", "people=50", "--set", "collapse_at=30").out
    turns = [turn for turn in out.split("Turn ")[1:] if turn.partition("\n")[0].endswith("(steady)")]
    assert turns and {turn.count(" acts for ") for turn in turns} == {1}  # the card that it plays


def test_quacks_texts_have_their_amounts(keys):
    out = keys("card blue\ncard green\n", "quacks", "--set", "amounts.blue.1.looks=2").out
    assert "Look at 2 chips per point" in out and "1 ruby for each green" in out


def test_two_people_each_see_their_own_hand(keys):
    out = keys("1\n" * 12, "drunkquest", "--seat", 0, "--seat", 2, "--advisor", "party").out
    hands = {0: [], 2: []}
    for part in out.split("\n> ")[:-1]:
        hands[int(re.findall(r"\nSeat (\d) \(person\): ", part)[-1])] += re.findall(r"Seat (\d) \S+ draws [A-Z]", part)
    assert {seat: set(seen) for seat, seen in hands.items()} == {0: {"0"}, 2: {"2"}}


def test_in_antidote_a_person_is_asked_at_every_step_and_in_every_turn(keys):
    """The advisor's base would leave standing orders. Each roll of the d6 is walked out with one question a step."""
    out = keys("2\n" * 40, "antidote", "--variant", "kid_friendly", "-p", 2).out
    first_turn = out.partition("Turn 2")[0]
    rolled = int(re.search(r"Rolls (\d) to move", first_turn)[1])
    assert re.findall(r"You have (\d) steps? left", first_turn) == [str(n) for n in range(rolled, 0, -1)]
    out = keys("1\n" * 40, "antidote").out
    assert all("Play a card as the turn begins?" in turn for turn in out.split("\nTurn ")[1:6])
    passed = keys("pass\n" * 3, "antidote", "--seat", 3).out
    assert [turn.count("\n> ") for turn in passed.split("\nTurn ")[1:]] == [1, 1, 1, 1]
    undone = keys("pass\nundo\nundo\n", "antidote", "--seat", 3).out
    assert (undone.count("Taken back"), undone.count("nothing to take back")) == (1, 1)


def test_bad_keys_the_end_of_input_and_ctrl_c_lose_nothing(keys, monkeypatch):
    moves = ["2", "2", "1", "1", "2", "1", "1", "2"] * 3
    assert keys("\n".join(moves) + "\n", "quacks", "--out", "straight").status == 0
    noisy = keys(
        "\n0\n99\n-1\n1 1\n\u00b2\nx\n" + "9" * 5000 + "\n" + "\n".join(moves[:5]), "quacks", "--out", "broken"
    )
    assert noisy.status == 0 and noisy.out.count("Type a number from 1 to") == 8
    assert "To go on: simulate play broken" in noisy.out
    assert keys("\n".join([*moves[5:9], "save", "table", "card blue", "quit", "1"]), "broken").status == 0

    def interrupted(prompt, left=iter(moves[9:15])):  # noqa: B008
        return next(left, None) or (_ for _ in ()).throw(KeyboardInterrupt)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", interrupted)
        assert keys("", "broken").status == 130
    assert keys("\n".join(moves[15:]), "quacks", "--out", "broken", "--resume").status == 0
    assert saved("broken") == saved("straight")
    assert "not over" in keys("", "broken").err + simulate_error("broken")


def simulate_error(folder):
    with pytest.raises(simulate.InputError) as refusal:
        simulate.replay(folder)
    return str(refusal.value)


@pytest.mark.parametrize("bot", ["expectimax", "lookahead:rollouts=12"])
def test_an_answer_that_is_taken_back_leaves_no_trace(keys, bot):
    keys("2\n2\n1\n1\n1\n", "quacks", "-p", 2, "-s", bot, "--out", "straight")
    out = keys("undo\n2\n2\n2\n2\nu\nu\n1\n1\n1\n", "quacks", "-p", 2, "-s", bot, "--out", "undone").out
    assert "nothing to take back" in out and out.count("Taken back") == 2
    assert saved("undone") == saved("straight")


def test_a_person_who_follows_every_hint_never_parts_from_the_bot(cli, monkeypatch, capsys):
    def obey(prompt):
        hint = re.search(r"learned would take (\d+)", capsys.readouterr().out)
        return hint[1] if hint else "hint"

    monkeypatch.setattr("builtins.input", obey)
    ended = simulate.play("catquest")
    assert (ended["partings"], ended["seats"][0]["won"]) == ([], True)


def test_the_cost_of_a_parting_is_what_the_rules_give(keys, cli, shared_build, monkeypatch):
    """Seat 1 bids 1, so wins the 10 in 11 of 40 games. A bid of 6 wins it in 36, and one of 0 never."""
    monkeypatch.setattr(partings, "GAMES", 4000)
    (parting,) = keys("1\n1\n1\n", GUESSING, "--advisor", "bidder:amount=6", "--json").json["partings"]
    assert 'You took "0", and bidder:amount=6 "6"' in parting["text"]
    assert parting["low"] < 0.9 * 0.5 < parting["high"] < 0.5  # the 10 is worth half a win, whatever the rival has
    _, command, _, *options = shell.words_of(parting["command"])
    again = cli(command, GUESSING, *options, "-n", 4000, "--json").json
    assert again["findings"][0].startswith("With the answer changed from 0 to 6, the win rate of seat 0 rises")
    assert "The bots are bidder:amount=6, bidder" in " ".join(again["warnings"])


def test_a_bot_is_taught_for_the_first_hint_in_a_game_that_has_none(keys, shared_build, monkeypatch):
    monkeypatch.setattr("simulate.runs.human_play.TEACHING_MINUTES", 0.02)
    done = keys("hint\nhint\n", GUESSING)
    assert done.err.count("Teaching a bot") == 1
    again = keys("hint\n", "runs/guessing-001")
    assert "Teaching" not in again.err and "self-taught would take" in again.out
    assert simulate.run(GUESSING, start="runs/guessing-001", games=4).seats.strategy[0] == "self-taught"
    assert [4 <= int(bid) <= 8 for bid in re.findall(r"would take \d+: (\d+)", done.out)] == [True, True]


def test_what_cannot_be_played_is_refused_and_no_saved_game_is_harmed(keys, cli):
    keys("1\n", "catquest", "--out", "game")
    before = saved("game")
    for arguments, cause in [
        (["catquest", "--seat", 2], "the seats are 0 to 1"),
        (["catquest", "-s", "kid", "-s", "medic"], "the people leave 1 of 2 seats"),
        (["catquest", "--out", "game"], "give --resume"),
        (["catquest", "--out", "game", "--resume", "--set", "kills_to_win=2"], "kills_to_win"),
        (["quacks", "--out", "game", "--resume"], "holds a game of catquest"),
        (["game", "--seed", 3], "goes on as it began"),
    ]:
        refused = keys("1\n", *arguments)
        assert refused.status == 2 and cause in refused.err, refused.err
    assert saved("game") == before
    for lines, version, cause in [
        (["1 draft_cat 0"], 1, "no longer fit the game"),
        (["0 draft_dog 0"], 1, 'the decision "draft_dog"'),
        (["0 draft_cat x"], 1, "is damaged"),
        ([], 2, "a newer version"),
    ]:
        Path("game/choices.json").write_text(text := json.dumps({"format_version": version, "choices": lines}))
        refused = keys("1\n", "game")
        assert refused.status == 2 and cause in refused.err, refused.err
        assert Path("game/choices.json").read_text() == text


def test_a_game_with_no_choices_ends_at_once(keys, uncompiled):
    assert keys("", small_game("table.points[seat] += 1"), "--json").json["is_over"]
