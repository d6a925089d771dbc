"""Boards other than the stand-in: what makes one playable, and its picture."""

import csv
from itertools import combinations
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest

import simulate
from simulate.planning.plans import make_rules

COLUMNS = ("id", "name", "kind", "town", "links", "deck")
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grid(width=10, height=8):
    """Each space is linked to the ones above it and to its left. The town and the boats hang off the edges."""
    spaces = {
        f"x{x}y{y}": {"links": " ".join([f"x{x - 1}y{y}"] * (x > 0) + [f"x{x}y{y - 1}"] * (y > 0))}
        for y in range(height)
        for x in range(width)
    }
    for x in range(10):
        spaces[f"x{x}y{6 if x % 2 else 1}"]["kind"] = "ingredient"
        for y in (3, 4):  # a wall of decks across the middle
            spaces[f"x{x}y{y}"] |= {"kind": "red", "deck": f"d{x}"}
    for number, corner in enumerate(["x0y0", "x9y0", "x0y7", "x9y7"]):
        spaces[corner]["kind"] = "loot"
        spaces[f"boat{number}"] = {"kind": "boat", "links": corner}
    return spaces | {
        "hut": {"kind": "hut"},
        "lane": {"town": "yes", "links": "hut"},
        "west": {"kind": "entrance", "links": "lane x3y0"},
        "east": {"kind": "entrance", "links": "hut x6y0"},
    }


def write(spaces, **changes):
    with Path("board.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows({"id": name, **spaces.get(name, {}), **changes.get(name, {})} for name in spaces | changes)
    return "board.csv"


def picture(board):
    simulate.list_rules("antidote", rules=board, out="out")
    return ElementTree.parse("out/board.svg").getroot()


@pytest.mark.parametrize("variant", ["standard", "around_the_world"])
def test_racers_finish_games_on_a_grid(variant):
    results = simulate.run("antidote", games=100, strategies="racer", variant=variant, rules=write(grid()), jobs=1)
    outcomes = results.summary()["outcomes"]
    assert outcomes["timeout"] == 0
    assert outcomes["win"] > 80  # its tours are far shorter than those that 50 breaths are meant for
    assert not [entry for entry in results.summary()["stand_ins"] if "board" in entry]
    Path("board.csv").unlink()
    assert results.replay(0).matches


def test_a_link_may_be_listed_at_either_end_or_both():
    one_end = make_rules("antidote", None, write(grid()), None).board_map
    moved = write(grid(), hut={"links": "Lane, EAST"}, lane={"links": ""})
    assert make_rules("antidote", None, moved, None).board_map == one_end


NINE = {f"spur{number}": {"links": "x5y1"} for number in range(5)}
PATH, NO_DECK = {"kind": "path"}, {"kind": "path", "deck": ""}


@pytest.mark.parametrize(
    ("changes", "space", "column", "cause"),
    [
        ({"hut": {"kind": "path", "town": "yes"}}, "x0y0", "kind", "0 hut spaces, and needs 1"),
        ({"lane": {"kind": "hut"}}, "lane", "kind", "2 hut spaces, and needs 1"),
        ({"x0y1": PATH}, "x9y6", "kind", "9 ingredient spaces, and needs 10"),
        ({"x5y7": {"kind": "ingredient"}}, "x5y7", "kind", "11 ingredient spaces, and needs 10"),
        ({"x0y0": PATH}, "x9y7", "kind", "3 loot spaces, and needs 4"),
        ({"boat0": PATH}, "boat3", "kind", "3 boat spaces, and needs 4"),
        ({"east": {"kind": "path", "links": "x6y0"}}, "west", "kind", "1 entrance space, and needs 2 or more"),
        ({"x0y3": NO_DECK, "x0y4": NO_DECK}, "x9y4", "deck", "9 decks, and needs 10"),
        ({"x0y4": NO_DECK}, "x0y3", "deck", 'deck "d0" has 1 red space'),
        ({"x0y5": {"kind": "red", "deck": "d0"}}, "x0y5", "deck", 'deck "d0" has 3 red spaces'),
        ({"x0y5": {"kind": "red"}}, "x0y5", "deck", "a red space needs its deck"),
        ({"x0y4": PATH}, "x0y4", "deck", "only a red space has a deck"),
        ({"x0y4": {"links": ""}}, "x0y4", "links", 'must be linked: add "x0y3"'),
        ({"lane": {"links": "hut lane"}}, "lane", "links", "linked to itself"),
        (NINE, "x5y1", "links", "9 neighbours, and the most is 8"),
        ({"lane": {"links": "hut x4y0"}}, "lane", "town", 'leads out of town to "x4y0", but is no entrance'),
        ({"east": {"links": "hut"}}, "east", "links", "leads to no space outside the town"),
        ({"east": {"links": "x6y0"}}, "east", "town", "no way through the town"),
        ({"boat0": {"town": "yes", "links": "hut"}}, "boat0", "town", "a boat in town"),
        ({"isle": {}, "rock": {"links": "isle"}}, "isle", "links", '"isle" is cut off, with 1 other space'),
        ({"isle": {"links": "boat0"}}, "isle", "links", '"isle" is cut off'),
        ({"boat0": {"links": "boat1"}}, "boat0", "links", '"boat0" is cut off'),
        ({"lane": {"links": "hutt"}}, "lane", "links", 'unknown space "hutt". Did you mean "hut"?'),
        ({"lane": {"links": "2,0"}}, "lane", "links", 'write "2" or "2 0"'),
        ({"lane": {"kind": "street"}}, "lane", "kind", "is not one of"),
        ({"lane": {"town": "maybe"}}, "lane", "town", "is not yes or no"),
        ({"again": {"id": "Lane"}}, "again", "id", 'duplicate id "lane"'),
    ],
)
def test_a_wrong_board_is_refused_with_row_column_and_cause(cli, changes, space, column, cause):
    done = cli("rules", "antidote", "--rules", write(grid(), **changes), "--out", "out")
    assert (done.status, Path("out").exists()) == (2, False)
    (line,) = done.err.splitlines()
    assert f'board.csv, row {list(grid() | changes).index(space) + 2}, column "{column}": ' in line
    assert cause in line


def test_all_of_a_boards_faults_are_named_at_once():
    with pytest.raises(simulate.InputError, match=r"(?s)^4 problems.*9 ingredient.*itself.*isle.*rock"):
        picture(write(grid(), x0y1=PATH, lane={"links": "hut lane"}, isle={}, rock={}))


def test_a_board_needs_spaces():
    with pytest.raises(simulate.InputError, match="no spaces"):
        picture(write({}))


def test_the_picture_shows_every_space_and_link_apart():
    root = picture(write(grid()))
    places = {t.text: (int(t.get("x")), int(t.get("y"))) for t in root.iter(f"{SVG}text") if t.text in grid()}
    width, height = map(int, root.get("viewBox").split()[2:])
    assert places.keys() == grid().keys()
    assert all(0 < x < width and 0 < y < height for x, y in places.values())
    assert min(dist(*pair) for pair in combinations(places.values(), 2)) > int(root.find(f"{SVG}circle").get("r"))
    assert len(root.findall(f"{SVG}line")) == 9 * 8 + 10 * 7 + 4 + 5  # across, down, to boats, in town
    assert "stand-in" not in "".join(root.itertext())


def test_the_stand_in_is_captioned_as_one_that_needs_39_breaths():
    assert "about 39 breaths. This board is a stand-in." in "".join(picture(None).itertext())


def test_names_stay_text_in_the_picture_and_the_written_board():
    names = {"hut": "<b>x</b>", "lane": "=1+1", "west": 'A & "B" ]]>', "east": "Porte dorée"}
    root = picture(write(grid(), **{space: {"name": name} for space, name in names.items()}))
    assert set(names.values()) <= {text.text for text in root.iter(f"{SVG}text")}
    assert {element.tag.removeprefix(SVG) for element in root.iter()} == {"svg", "rect", "text", "circle", "line"}
    assert "lane,'=1+1," in Path("out/board.csv").read_text("utf-8")
    mine, written = (make_rules("antidote", None, path, None).card_cells() for path in ("board.csv", "out"))
    assert written == mine


def test_the_largest_board_is_drawn():
    spaces = grid()
    tail = {f"t{n}": {"links": f"t{n - 1}" if n else "x5y7"} for n in range(500 - len(spaces))}
    assert "500 spaces" in "".join(picture(write(spaces | tail)).itertext())
