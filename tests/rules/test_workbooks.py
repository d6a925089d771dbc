"""Workbooks and folders as people keep them: nothing but a card becomes a card."""

import io
import os
import zipfile
from pathlib import Path

import openpyxl
import pytest

import simulate
from tests.rules.boxes import as_csv, as_xlsx, box, cells, read, refusal

HEADER = ["name", "copies", "level", "effects"]
RAT, BAT, HAG = ["Rat", 30, 2, ""], ["Bat", 12, 4, "reveal: self breaths -1"], ["Hag", 8, 9, "reveal: self breaths -1"]
CLEAN = [HEADER, RAT, BAT, HAG]
SECTION = [["name", "copies", "effects"], ["Cough", 2, "rival breaths -1"], ["Trip", 2, "rival steps -1"]]


def monsters(content, name="monsters.xlsx"):
    return cells("monsters", {name: content})


@pytest.fixture
def clean():
    found = monsters(as_xlsx({"Monsters": CLEAN}))
    assert [(row["id"], row["copies"], row["level"]) for row in found] == [
        ("rat", "30", "2"),
        ("bat", "12", "4"),
        ("hag", "8", "9"),
    ]
    Path("box/monsters.xlsx").unlink()
    return found


def edited(sheets, *merged, hidden=None):
    book, file = openpyxl.load_workbook(io.BytesIO(as_xlsx(sheets))), io.BytesIO()
    for each in merged:
        book.active.merge_cells(each)
    if hidden:
        book[hidden].sheet_state = "hidden"
    book.save(file)
    return file.getvalue()


def with_parts(workbook, *replacements):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for old, new in replacements:
                content = content.replace(old, new)
            target.writestr(name, content)
    return file.getvalue()


NO_CARDS = {
    "total cards": [*CLEAN, ["Total cards", 50]],
    "a stale total": [*CLEAN, ["Total monsters:", 47]],
    "a total in other words": [*CLEAN, ["Total beasts in play", 50, 15]],
    "a total in another language": [*CLEAN, ["Summe", 50]],
    "a total with no label": [*CLEAN, ["", 50]],
    "an average": [*CLEAN, ["Average", 16.67, 5]],
    "an average level": [*CLEAN, ["Avg. level", "", 5]],
    "a total above": [HEADER, ["TOTAL", 50], RAT, BAT, HAG],
    "sections": [HEADER, ["Small"], RAT, BAT, ["Small ones", 42], [], ["Large"], HAG, ["Subtotal", 8]],
    "a heading under the counts": [
        [row[1], row[0], *row[2:]] for row in [HEADER, ["", "Small ones", "", ""], *CLEAN[1:]]
    ],
    "a heading with a note": [[*HEADER, "notes"], ["SMALL", "", "", "", "to be tested"], RAT, BAT, HAG],
    "figures under the total": [*CLEAN, ["Total", 50], ["Target", 52], ["Remaining", 2]],
    "a tag among the notes": [["tags", *HEADER], ["#small", *RAT], ["", *BAT], ["a boss", *HAG]],
    "comments": [HEADER, ["#Ogre", 2, 5], RAT, ["# Imp", 1, 3, "self breaths 1"], BAT, HAG, ["#"]],
    "a comment in a column of notes": [["no", *HEADER], [1, *RAT], ["#2", "Imp", 1, 3], [3, *BAT], [4, *HAG]],
    "colours that start with #": [["colour", *HEADER], *(["#ffaa00", *row] for row in CLEAN[1:])],
    "checkboxes": [[*HEADER, "done"], *([*row, True] for row in CLEAN[1:]), *[["", "", "", "", False]] * 996],
    "formulas that run on": [*CLEAN, *[["", 0, "#N/A"]] * 500],
    "a garbled mark": [["\xef\xbb\xbfname", *HEADER[1:]], RAT, BAT, HAG],
}


@pytest.mark.parametrize("case", NO_CARDS)
@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_other_rows_are_no_cards(clean, case, kind):
    content = as_xlsx({"Monsters": NO_CARDS[case]}) if kind == "xlsx" else as_csv(NO_CARDS[case])
    assert monsters(content, f"monsters.{kind}") == clean


@pytest.mark.parametrize("name", ["Total Eclipse", "Mean Goblin", "Max", "Average Joe", "The Count", "#1 Fan"])
def test_a_card_with_such_a_name_is_a_card(name):
    assert monsters(as_csv([*CLEAN, [name, 1, 7]]), "monsters.csv")[-1]["name"] == name


def test_a_column_of_ours_with_checkboxes():
    rows = [["name", "drinks", "treasures", "boss"], ["Imp", 2, 1, True], *[["", "", "", False]] * 998]
    found = cells("monsters", {"monsters.xlsx": as_xlsx({"A": rows})}, game="drunkquest")
    assert [(row["id"], row["boss"]) for row in found] == [("imp", "yes")]


def test_a_formula_that_sums_its_column_marks_a_total(clean):
    assert monsters(as_xlsx({"Monsters": [*CLEAN, ["Alles", "=SUM(B2:B4)", "=AVERAGE($C$2:$C$4)"]]})) == clean


@pytest.mark.parametrize(
    ("table", "rows", "said"),
    [
        ("monsters", [*CLEAN, ["Total beasts", 47]], 'row 5: "Total beasts" may be a card or a sum'),
        ("meddling", [["name", "effects"], ["Dud"], ["Cough", "rival breaths -1"]], 'row 2: "Dud" stands alone'),
        ("meddling", [*SECTION, ["Dud", 4]], 'row 4: "Dud" may be a card or a sum'),
        ("meddling", [SECTION[0], ["Attacks", 4], *SECTION[1:]], 'row 2: "Attacks" may be a card or a sum'),
        ("monsters", [*CLEAN, ["Imp"]], 'row 5, column "level": it is empty'),
    ],
)
def test_what_may_be_a_card_is_refused(cli, table, rows, said):
    (line,) = refusal(cli, {f"{table}.csv": rows})
    assert said in line


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        (CLEAN, ["D3:D4"]),
        ([HEADER, ["Small ones"], RAT, BAT, HAG], ["A2:D2"]),
        ([["name", "Numbers", "", "effects"], ["", "copies", "level"], RAT, BAT, HAG], ["A1:A2", "B1:C1", "D1:D2"]),
        ([[*HEADER, "art"], RAT, ["", "", "", "", "tail"], BAT, HAG], ["A2:A3", "B2:B3", "C2:C3"]),
        ([HEADER, RAT, BAT, [*HAG[:3], "", HAG[3]]], ["D1:E1"]),
        ([HEADER, RAT, BAT, HAG], ["D1:E1", "D3:E3", "D4:E4"]),
    ],
    ids=["down", "a heading", "two header rows", "a card two rows high", "a header over two columns", "wide cells"],
)
def test_merged_cells(clean, rows, merged):
    assert monsters(edited({"Monsters": rows}, *merged)) == clean


@pytest.mark.parametrize(("merged", "said"), [("B3:C3", 'merged over "copies" and "level"'), ("A3:A4", "one row")])
def test_merged_cells_that_could_mean_two_things(cli, merged, said):
    assert said in "\n".join(refusal(cli, {"monsters.xlsx": edited({"Monsters": CLEAN}, merged)}))


def test_a_huge_merged_range_costs_nothing(clean):
    merged = b'</sheetData><mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>'
    assert monsters(with_parts(as_xlsx({"Monsters": CLEAN}), (b"</sheetData>", merged))) == clean


def test_hidden_and_side_sheets_are_left_out(clean):
    sheets = {
        "Monsters": CLEAN,
        "old loot": [["name", "uses"], ["Junk", 1]],
        "Monster stats": [["name", "level", "win rate"], ["Rat", 2, 0.3]],
        "Monster curve": [["level", "count"], [2, 30]],
        "Changes": [["Title", "Description"], ["v2", "More rats"]],
    }
    rules = read({"box.xlsx": edited(sheets, hidden="old loot")})
    assert (rules.card_cells()["monsters"], rules.card_cells()["loot"]) == (clean, cells("loot"))
    assert 'sheet "old loot" is hidden' in "\n".join(rules.caveats())


def test_a_zero_that_stands_for_an_uncalculated_formula_is_refused(cli):
    workbook = with_parts(
        as_xlsx({"Monsters": [HEADER, ["Ogre", "=2*3", 7]]}),
        (b"<v></v>", b"<v>0</v>"),
        (b"<v />", b"<v>0</v>"),
        (b"<v/>", b"<v>0</v>"),
    )
    (line,) = refusal(cli, {"monsters.xlsx": workbook})
    assert 'row 2, column "copies": its formula has no stored value' in line
    calculated = with_parts(workbook, (b'fullCalcOnLoad="1"', b""))
    assert monsters(calculated)[0]["copies"] == "0"


@pytest.mark.parametrize("name", ["monsters.csv", "game.toml"])
def test_an_encoding_that_is_not_unicode_is_named(name):
    text = "name,level\nGéant,2" if name.endswith("csv") else "# Géant\nstart_breaths = 40"
    for encoding in ("utf-8", "utf-16", "utf-32", "cp1252"):
        caveats = "\n".join(read({name: text.encode(encoding)}).caveats())
        assert (f"{name} is not Unicode, and was read as Windows-1252" in caveats) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.toml.txt", "start_breaths = 40"),
        ("my rules.txt", "start_breaths = 40"),
        ("rules", "start_breaths = 40"),
        ("game.yaml", "start_breaths: 40"),
        ("effects.py.txt", "pass"),
        ("monsters.json", "[]"),
        ("monsters.ods", "PK"),
        ("loot_additions.numbers", "PK"),
    ],
)
def test_a_file_that_is_meant_as_rules_stops_the_command(cli, name, content):
    (line,) = refusal(cli, {"loot.csv": "name,uses", name: content})
    assert line.startswith(name)


def test_notes_and_backups_stop_nothing():
    files = {
        "game.toml": "start_breaths = 40",
        "game.toml.bak": "start_breaths = 9",
        "game.txt": "A good game",
        "x.json": "1",
    }
    assert read(files).settings["start_breaths"] == 40


def test_an_original_that_is_newer_than_its_export_stops_the_gate(cli):
    box({"monsters.ods": "PK", "monsters.csv": CLEAN})
    Path("gate.toml").write_text(
        'game = "antidote"\nrules = "box"\n[[check]]\nmetric = "share(timeout)"\nat_most = 0.5'
    )
    assert len(cells("monsters", {"monsters.csv": CLEAN})) == 3
    os.utime("box/monsters.csv", (0, Path("box/monsters.ods").stat().st_mtime - 60))
    with pytest.raises(simulate.InputError, match=r"monsters\.ods: .* changed after monsters\.csv"):
        simulate.check("gate.toml")


def test_a_plain_card_whose_count_happens_to_be_a_sum_is_a_card():
    rows = [HEADER, BAT, HAG, ["Toad", 20, 2], ["Rat", 10, 3]]
    assert [row["id"] for row in monsters(as_csv(rows), "monsters.csv")] == ["bat", "hag", "toad", "rat"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"monsters.ods": "PK", "box.xlsx": as_xlsx({"Meddling": SECTION})}, "monsters.ods: .ods files cannot be read"),
        ({"box.xlsx": as_xlsx({"Meddling": SECTION, "Meddling expansion": [["Nom"], ["Toux"]]})}, "Meddling expansion"),
        ({"box.xlsx": as_xlsx({"Monsters": CLEAN, "Medling": [["Name", "Qty"], ["Cough", 18]]})}, 'sheet "Medling"'),
        ({"cards.txt": SECTION, "loot.csv": "name,uses"}, "cards.txt: its name must say"),
        ({"cards/meddling.csv": SECTION, "loot.csv": "name,uses"}, "a folder within the rules is not read"),
    ],
)
def test_cards_that_would_go_unread_stop_the_command(cli, files, said):
    Path("box/cards").mkdir(parents=True)
    assert said in "\n".join(refusal(cli, files))
