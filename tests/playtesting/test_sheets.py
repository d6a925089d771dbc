"""Sheets as designers keep them. Nothing is played here."""

import datetime
from functools import cache

import numpy as np
import openpyxl
import pytest

from simulate import InputError
from simulate.planning.setups import setup_for
from simulate.playtesting.cells import Minutes
from simulate.playtesting.model import Model
from simulate.playtesting.record import Record

# Three players, of whom the second wins in 20 minutes; then four, of whom the first wins in 65.
SCORES = {3: [[4, 6, 2]], 4: [[6, 1, 3, 5]]}
WINNERS = {3: [[0, 1, 0]], 4: [[1, 0, 0, 0]]}
MINUTES = {3: [[20]], 4: [[65]]}


@cache
def model_of(game, variant=None):
    return Model(setup_for("playtests", game, {"variant": variant}).plan())


@pytest.fixture
def read(tmp_path):
    def call(text, game="drunkquest", players=None, variant=None, encoding="utf-8"):
        (tmp_path / "night.csv").write_text(text.replace("|", "\n"), encoding)
        return Record(tmp_path / "night.csv", model_of(game, variant), players)

    return call


def column(record, name):
    return {size: games[name].tolist() for size, games in record.by_size().items()}


@pytest.mark.parametrize(
    "text",
    [
        "game,seat,score,winner,minutes|1,1,4,no,20|1,2,6,yes,20|1,3,2,no,20"
        "|2,1,6,yes,65|2,2,1,no,65|2,3,3,no,65|2,4,5,no,65",
        "Game #;Turn order;VP;Won?;Length|#1;1st;4,0;;20 min|;2nd;6;x;|;3rd;2;;"
        "|#2;1st;6;x;1h 05|;2nd;1;;|;3rd;3;;|;4th;5;;",
        "Seat,Points,Winner,Duration|0,4,1,0:20|1,6,1,|2,2,1,|0,6,0,1:05|1,1,0,|2,3,0,|3,5,0,",
        "Player,Final score,Winner,Mins|Red,4,blue,20|Blue,6,blue,|Tan,2,blue,"
        "||Red,6,Red,65|Blue,1,Red,|Tan,3,Red,|Sky,5,Red,",
        "Hero,Score,Winner,Minutes|Thief,4,The Mage,20|Mage,6,,|Bard,2,,|Bard,6,bard,65|Mage,1,,|Thief,3,,|Knight,5,,",
        "Date,Position,Score,Win,Minutes|1 May,2,6,TRUE,20|,1,4,FALSE,|,3,2,FALSE,"
        "|2 May,4,5,FALSE,65|,1,6,TRUE,|,3,3,FALSE,|,2,1,FALSE,",
        "Game,Seat,Score,Won,Minutes|1,1,4,0,20|2,1,6,1,65|1,2,6,1,|2,2,1,0,|1,3,2,0,|2,3,3,0,|2,4,5,0,",
        "Date,Game,Score,Won,Minutes|1 May,1,4,L,20|,,6,W,|,,2,L,|2 May,1,6,W,65|,,1,L,|,,3,L,|,,5,L,",
        "Our tests||Player,Score,Won,Minutes|Game 1|P1,4,,20|P2,6,✓,|P3,2,,"
        "|Game 2|P1,6,✓,|P2,1,,|P3,3,,|P4,5,,|,,,65|Total,27,,85",
        "Game,Game no.,Player,Score,Winner,Mins|Ours,1,7,4,2,20|Ours,1,2,6,2,|Ours,1,5,2,2,"
        "|Ours,2,7,6,7,65|Ours,2,2,1,7,|Ours,2,3,3,7,|Ours,2,1,5,7,",
        "Game,Name,Score,Winner,Mins|1,K,4,L,20|1,L,6,L,|1,M,2,L,|2,K,6,K,65|2,L,1,K,|2,M,3,K,|2,N,5,K,",
        "#,Players,Score,Won,Minutes|1,3,4,,20|2,3,6,y,|3,3,2,,|4,4,6,y,65|5,4,1,,|6,4,3,,|7,4,5,,",
    ],
)
def test_the_same_games_however_they_were_written(read, text):
    record = read(text, encoding="utf-16")
    assert [column(record, name) for name in ("score", "winner", "minutes")] == [SCORES, WINNERS, MINUTES]


@pytest.mark.parametrize("header", ["Place", "Rank", "Winner", "Position"])
def test_a_first_place_is_a_win(read, header):
    assert column(read(f"Seat,{header}|1,2|2,1|3,3|1,1|2,4|3,3|4,2"), "place") == WINNERS


def test_a_workbook_with_merged_cells_and_times(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Some ideas"])
    sheet = book.create_sheet("Log")
    sheet.append(["Session", "Score", "Won", "Play time"])
    for game, size, time in ((1, 3, datetime.time(0, 20)), (2, 4, datetime.time(1, 5))):
        for score, won in zip(SCORES[size][0], WINNERS[size][0], strict=True):
            sheet.append([game, score, bool(won), time])
    sheet.merge_cells("A2:A4")
    book.save(tmp_path / "night.xlsx")
    record = Record(tmp_path / "night.xlsx", model_of("drunkquest"), None)
    assert [column(record, name) for name in ("score", "winner", "minutes")] == [SCORES, WINNERS, MINUTES]
    assert 'sheet "Sheet" was not read' in record.notes[0]


@pytest.mark.parametrize(
    ("header", "cell", "minutes"),
    [
        ("Length", "~45", 45),
        ("Length", "13,5 mins", 13.5),
        ("Length", "1,5 h", 90),
        ("Length", "12m 30s", 12.5),
        ("Length", "12:30", 12.5),
        ("Length", "0:12:30", 12.5),
        ("Length", "1 day, 21:30:00", 45.5),
        ("Length (mm:ss)", "3:30", 3.5),
        ("Length (hours)", "2", 120),
    ],
)
def test_lengths(header, cell, minutes):
    assert Minutes.of(header, [cell]).read(cell) == pytest.approx(minutes)


def test_what_was_not_used_is_named(read):
    record = read("Game,Patient,Score,Drinks,Mood,Explosions|1,Ear worm,50,2,good,1|1,Vampirism,?,0,,3", "quacks")
    notes = " ".join(record.notes)
    assert 'passed over "Mood"' in notes
    assert 'nothing to compare with "Drinks", "Patient"' in notes
    assert '"Score" is incomplete in the game from row 2' in notes
    assert column(record, "explosions") == {2: [[1, 3]]}


def test_characters_go_by_any_spelling_under_any_usual_header(read):
    record = read("Game,Character,Score|1,Witch's Hump,50|1,EAR WORM,40", "quacks", variant="alchemists")
    labels = np.array(record.model.labels["patient"])
    assert labels[record.by_size()[2]["patient"].astype(int)].tolist() == [["witchs_hump", "ear_worm"]]


def test_the_table_size_can_tell_games_apart(read):
    assert column(read("Score|1|2|3|4|5|6", players=3), "score") == {3: [[1, 2, 3], [4, 5, 6]]}


def test_a_cooperative_result_is_the_whole_teams(read):
    record = read("Game,Player,Result|1,Red,win|1,Blue,|2,Red,loss|2,Blue,", "antidote", variant="cooperative")
    assert column(record, "winner") == {2: [[1, 1], [0, 0]]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b|1,2", "no row is a header"),
        ("Game,Score", "no games below the header in row 1"),
        ("Score|1|2|3", "nothing shows where a game ends"),
        ("Game,Seat,Mood|1,1,a|1,2,b|1,3,c", 'row 1: there is nothing to compare. .* Passed over: "Mood"'),
        ("Game,Score,Points|1,1,2", 'row 1, column "Points": both it and "Score" could be the score'),
        ("Game,Score|1,1|1,2|1,3|2,1|2,2", 'row 5, column "Game": .* has 2 rows, and these rules are for 3 to 6'),
        ("Seat,Score|1,1|2,2|4,3", 'row 2, column "Seat": .* with the seats 1, 2, 4'),
        ("Seat,Score|1,1|2,lots|3,3", 'row 3, column "Score": "lots" is not a number'),
        ("Seat,Score,Hero|1,1,Mage|2,2,Theif|3,3,Bard", 'row 3, column "Hero": .* Did you mean "thief"'),
        ("Seat,Minutes|1,20|2,25|3,", 'row 2, column "Minutes": .* both 20 and 25'),
        ("Seat,Length|1,6:30|2,|3,", 'row 2, column "Length": "6:30" may be hours and minutes'),
        ("Seat,Time|1,19:30|2,|3,", 'row 2, column "Time": .* time of day'),
        ("Seat,Winner|1,Red|2,|3,", 'row 2, column "Winner": "Red" is neither yes nor no'),
        ("Seat,Player,Winner|1,Red,Red|2,Tan,Red|3,Sky,Sky", 'row 2, column "Winner": .* name different winners'),
        ("Position,Score" + "|1,6|2,4|3,1" * 6, 'row 1, column "Position": it follows the result'),
        ("Seat,Score" + "|1,1" * 5001, "more than 5,000 rows"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_unclear_gets_one_message(read, text, message):
    with pytest.raises(InputError, match=f"night.csv.*{message}") as refusal:
        read(text)
    assert "\n" not in str(refusal.value)


def test_rows_of_different_dates_are_not_taken_for_one_game(read):
    with pytest.raises(InputError, match=r"has 1 row.*a row for each player"):
        read("Date,Score,Minutes\n1/3,5,45\n2/3,4,45\n3/3,6,45\n")
