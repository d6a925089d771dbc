"""Runs and studies that start from a position, and stepping through a replay."""

import io
import json
import re
import sys
from html import escape
from pathlib import Path

import pytest

import simulate
from simulate.registry import GAMES
from tests import ROOT

GUESSING = ROOT / "tests/own_games/guessing.py"
AFRESH = "\nThis game starts here"
BOTS = {
    "quacks": ["odds", "learned"],
    "antidote": ["racer", "learned", "bully"],
    "catquest": ["brawler:team=random", "evolver"],
    "drunkquest": ["party", "saboteur"],
}


def without_bots(story):
    return re.sub(r"(Seat \d) \(\S+\)", r"\1", story)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_repeats_the_stored_one_up_to_the_position_and_then_goes_its_own_way(cli, game):
    stored = simulate.run(game, games=4, strategies=BOTS[game], out="first").replay(3)
    started = simulate.run(game, start="first:3", turn=5, seen_by=1, games=300, strategies="random", jobs=2, out="next")
    told = [simulate.replay("next", number) for number in (0, 3)]
    assert [each.matches for each in told] == [True, True]
    for each in told:
        assert [without_bots(turn.story) for turn in each.turns[:4]] == [
            without_bots(t.story) for t in stored.turns[:4]
        ]
    assert len({each.story.partition(AFRESH)[2] for each in told}) == 2
    assert started.seats.equals(
        simulate.run(game, start="first:3", turn=5, seen_by=1, games=300, strategies="random", jobs=1).seats
    )
    assert started.summary()["verdict"][0].startswith("From this position, seat ")
    assert "turn 5 of game 3 in first, as seat 1 saw it" in started.summary()["caveats"][0]
    number = next(n for n, line in enumerate(stored.choices, 1) if ", turn 3," in line) + 1
    assert (
        simulate.run(game, start="first:3", choice=number, games=2, strategies="lookahead:rollouts=12")
        .replay(1)
        .matches
    )


def test_the_seat_keeps_its_hand_and_the_others_get_new_ones(cli):
    def hands(replay):
        later = replay.story.partition(AFRESH)[2]
        return [
            re.findall(rf"Seat {seat} \S+ (?:plays|discards|answers with) ([A-Z][\w' ]+\w)", later) for seat in (0, 1)
        ]

    first = simulate.run("drunkquest", games=1, out="first").replay(0)
    held = [re.search(rf"Seat {seat} \S+ in hand: (.*)\.", first.turns[0].table)[1].split(", ") for seat in (0, 1)]
    rules = {"max_reveals": 1}
    started = simulate.run("drunkquest", start="first", turn=1, seen_by=0, games=8, strategies="random", set=rules)
    firsts = [[cards[0].split(" on seat")[0] for cards in hands(started.replay(n))] for n in range(8)]
    kept = [sum(played[seat] in held[seat] for played in firsts) for seat in (0, 1)]
    assert kept[0] >= 6 and kept[1] <= 3  # a card drawn later may be played first, and a new hand may have a copy


@pytest.fixture
def bid_nothing(cli, shared_build, monkeypatch):
    """A game in which the person has bid 0, and is about to call the hidden coin."""
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    assert cli("play", GUESSING, "--out", "game").status == 0


def test_a_hidden_coin_is_flipped_again_and_another_answer_has_its_exact_chance(bid_nothing):
    seats = simulate.run(GUESSING, start="game", games=20_000).seats.query("seat == 0")
    assert (set(seats.bid), seats.hidden_right.mean()) == ({0}, pytest.approx(0.5, abs=0.015))
    seats = simulate.run(GUESSING, start="game", choice=1, option=7, games=20_000).seats.query("seat == 0")
    assert (set(seats.bid), (seats.score >= 10).mean()) == ({6}, pytest.approx(6 * 6 / 40, abs=0.01))


def test_compare_sets_another_answer_beside_the_one_that_was_given(bid_nothing, cli):
    study = simulate.compare(GUESSING, start="game", choice=1, option=7, games=8000)
    row = study.table("differences").query("metric == 'win_rate' and by == 'seat'").iloc[0]
    assert row.low < 0.9 * 0.5 < row.high  # the 10 is worth half a win, whatever the rival has


@pytest.fixture(scope="module")
def quacks_run(tmp_path_factory):
    return simulate.run("quacks", games=2, strategies=["odds", "threshold"], out=tmp_path_factory.mktemp("q") / "run")


@pytest.mark.parametrize(
    "command",
    [
        ["impact", "--only", "flask", "--only", "blue.2", "--only", "blue.1"],
        ["sweep", "--vary", "rounds=8,9"],
        ["explain"],
        ["tournament", "-s", "odds", "-s", "threshold", "--ladder", 0],
    ],
    ids=lambda command: command[0],
)
def test_studies_start_there_and_say_so(cli, quacks_run, command):
    done = cli(command[0], "quacks", "--start", f"{quacks_run.folder}:1", "--turn", 7, "-n", 240, *command[1:])
    assert done.status == 0 and "from turn 7 of game 1 in run, as seat" in done.out, done.err
    assert ("comes into play at setup" in " ".join(done.out.split())) == (command[0] == "impact")


def test_a_started_run_is_whole_without_its_source_and_resumes(cli, quacks_run):
    start = ["--start", f"{quacks_run.folder}:1", "--turn", 9]
    cli("run", "quacks", *start, "-n", 300, "--out", "next")
    assert cli("run", "quacks", *start, "-n", 600, "--out", "next", "--resume").status == 0
    assert "the position" in cli("run", "quacks", *start[:3], 8, "-n", 900, "--out", "next", "--resume").err
    assert "From this position" in cli("report", "next").out
    manifest = json.loads(Path("next/manifest.json").read_text())
    manifest["start"]["choices"][5] = "0 buy 999"
    Path("next/manifest.json").write_text(json.dumps(manifest))
    assert "no longer fit the game" in cli("replay", "next", 0).err


def test_a_position_that_cannot_be_had_is_refused(cli, quacks_run):
    there = f"{quacks_run.folder}:1"
    for arguments, cause in [
        (["quacks", "--turn", 3], "need --start"),
        (["quacks", "--start", there], "needs --turn, or --choice"),
        (["quacks", "--start", quacks_run.folder, "--turn", 3], "say which of its games"),
        (["quacks", "--start", there, "--turn", 10], "from 1 to 9"),
        (["quacks", "--start", there, "--choice", 1, "--option", 30], "the option of choice 1"),
        (["quacks", "--start", there, "--turn", 3, "-p", 3], "had 4 players"),
        (["catquest", "--start", there, "--turn", 3], "holds games of quacks"),
        (["quacks", "--start", there, "--turn", 8, "--set", "rounds=5"], "do not reach the position"),
        (["quacks", "--start", there, "--turn", 8, "--set", "white_limit=4"], "no longer fit"),
    ]:
        refused = cli("run", *arguments)
        assert refused.status == 2 and cause in refused.err, refused.err
    with pytest.raises(simulate.InputError, match="whole games"):
        simulate.review("quacks", start=there, turn=3)


def test_a_replay_has_the_table_after_each_turn_and_keeps_names_as_text(cli):
    results = simulate.run("drunkquest", games=1, set={"monsters.lager_goblin.name": "<b>Goblin</b>"})
    replay = results.replay(0)
    assert "".join(turn.story for turn in replay.turns).replace("\n", "") in replay.story.replace("\n", "")
    assert all(turn.story.startswith(f"Turn {number}:") for number, turn in enumerate(replay.turns) if number)
    levels = re.findall(r"Seat \d \S+ level (\d)", replay.turns[-1].table)
    assert list(map(int, levels)) == results.seats.score.tolist()
    page = replay._repr_html_()
    assert page.count("<section") == len(replay.turns) == page.count("<section hidden") + 1
    assert escape("<b>Goblin</b>") in page and "<b>Goblin" not in page
