"""The card reader that games share, through Antidote's tables."""

import csv
import io
import shutil
import time
import unicodedata
import zipfile
from pathlib import Path

import pytest

import simulate
from simulate.planning.plans import make_rules
from simulate.rules.card_files import shape_named
from simulate.rules.card_tables import TableShape
from simulate.rules.cell_kinds import Decimal, Identifier, Several, cell_text
from simulate.rules.effect_clauses import Usage
from simulate.rules.effect_text import EffectText
from tests.rules.boxes import as_csv, as_xlsx, box, cells, read, refusal

MONSTERS = [
    ["id", "name", "copies", "level", "bonus_breaths", "drop", "effects", "source"],
    ["crapaud", "Crapaud géant", 40, 2, 0, "", "", "real"],
    ["hag", "Old Meg, the Hag\u2019s twin", 9, 7, 2, "", "reveal: self breaths -1; on_defeat: self breaths 3", "real"],
    ["king", 'Le "Roi"', 1, 10, 5, "wyvern_wing", "", "rulebook"],
]
LOOT = [["name", "copies", "uses", "effects"], ["Tonic", 10, 1, "play: self breaths 8"]]
HEADER, CARDS = MONSTERS[0], MONSTERS[1:]
EXPECTED = [dict(zip(HEADER, map(str, card), strict=True)) for card in CARDS]
TITLE = [["Quest for the Antidote; my box, typed in"], ["name"], []]


def each_cell(change, kind=object):
    return [[change(cell) if isinstance(cell, kind) else cell for cell in row] for row in MONSTERS]


SHAPED = {
    "clean": MONSTERS,
    "title": TITLE + MONSTERS,
    "blank rows": [[], HEADER, [""] * 8, CARDS[0], [], [" "], *CARDS[1:], [""] * 8],
    "blank first column": [["", *row] for row in MONSTERS],
    "stray spaces": each_cell(lambda cell: f" {cell}\xa0 "),
    "upper case": [[*map(str.upper, HEADER)]] + [[c[0].upper(), c[1], *(str(x).upper() for x in c[2:])] for c in CARDS],
    "worded header": [
        ["ID", "Name:", "Copies*", "Level (2-10)", "Bonus\nbreaths", "Drop", "Effects", "Source"],
        *CARDS,
    ],
    "reordered": [row[::-1] for row in MONSTERS],
    "extra columns": [["#", *HEADER, "Name (French)"], *([7, *card, "a; b, c"] for card in CARDS)],
    "5.0": each_cell(lambda cell: f"{cell}.0", int),
    "5,0": each_cell(lambda cell: f"{cell},00", int),
    "exponents": each_cell(lambda cell: f"{cell:.2E}", int),
    "dashes for nothing": each_cell(lambda cell: cell or "-", str),
    "comment": [HEADER, ["# The small ones"], *CARDS],
    "header again": [HEADER, CARDS[0], [*map(str.title, HEADER)], *CARDS[1:]],
    "total": [*MONSTERS, ["Total:", "", 50, 19, 7]],
    "total as a name": [*MONSTERS, ["", "Total", 50]],
    "total in the margin": [*(["", *row] for row in MONSTERS), ["Total", "", "", 50]],
    "separate accents": each_cell(lambda cell: unicodedata.normalize("NFD", cell), str),
}


@pytest.mark.parametrize("form", SHAPED)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "xlsx"])
def test_a_table_reads_the_same_however_it_is_laid_out(form, delimiter):
    rows = SHAPED[form]
    is_book = delimiter == "xlsx"
    rules = read({"monsters.xlsx": as_xlsx({"Sheet1": rows})} if is_book else {"monsters.csv": as_csv(rows, delimiter)})
    assert rules.card_cells()["monsters"] == EXPECTED
    assert [caveat for caveat in rules.caveats() if "monsters" in caveat] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_is_encoded(encoding, line_end):
    assert cells("monsters", {"monsters.csv": as_csv(MONSTERS, ";", line_end).encode(encoding)}) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + as_csv(MONSTERS).encode("cp1252"),
        "sep=;\n" + as_csv(MONSTERS, ";"),
        ";;;\n" * 60 + as_csv(MONSTERS, ";"),
        as_csv(MONSTERS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        as_csv(MONSTERS).rstrip(),
    ],
    ids=["mark before Windows-1252", "sep line", "many empty rows", "spaces round quotes", "no last line end"],
)
def test_what_editors_leave_behind_is_ignored(content):
    assert cells("monsters", {"monsters.csv": content}) == EXPECTED


@pytest.mark.parametrize("name", ["Monsters.CSV", "monster.tsv", "monsters.txt", "my monsters.txt", "Monsters (1).csv"])
def test_a_file_is_known_by_a_word_in_its_name(name):
    litter = {"~$monsters.xlsx": b"\0", "._monsters.csv": b"\0", "about the monsters.txt": "Typed in from my box."}
    assert cells("monsters", {name: as_csv(MONSTERS, "\t"), **litter}) == EXPECTED


def test_a_table_may_have_a_name_of_several_words():
    shapes = [TableShape("cards", "card", (), 9), TableShape("event_cards", "event", (), 9)]
    assert [shape_named(title, shapes) for title in ("My cards", "Event Cards 2", "dashboard")] == [*shapes, None]


def test_a_workbook_holds_several_tables_among_its_owners_notes():
    sheets = {
        "Notes on monsters": [["Count them again"], ["=1+1"]],
        "Monsters": [HEADER, [*CARDS[0][:2], 40.00000000000001, *CARDS[0][3:], "a note", "=C2*2"], *CARDS[1:]],
        "Loot additions": [LOOT[0], ["Rope", 1, 0, ""]],
        "Loot": [*LOOT, ["Total", "=SUM(B2:B2)"]],
        "Empty": [],
    }
    found = read({"my box.xlsx": as_xlsx(sheets)}).card_cells()
    assert found["monsters"] == EXPECTED
    assert [row["id"] for row in found["loot"]] == ["tonic", "rope"]
    assert found["drops"] == cells("drops")


def test_a_table_replaces_ours_and_is_real_unless_it_says_otherwise():
    rules = read({"loot.csv": LOOT})
    tonic = {"id": "tonic", "name": "Tonic", "copies": "10", "uses": "1", "effects": "play: self breaths 8"}
    assert rules.card_cells() == read().card_cells() | {"loot": [{**tonic, "source": "real"}]}
    assert "the loot table" in read().stand_ins()
    assert not [entry for entry in rules.stand_ins() if "loot" in entry]
    assert rules.caveats() == []


@pytest.mark.parametrize("name", ["loot_additions.csv", "Additional loot.csv", "LootAdditions.csv"])
def test_additions_join_ours_and_a_count_that_differs_from_the_box_only_warns(cli, name):
    found = cells("loot", {name: LOOT})
    assert (found[:-1], found[-1]["id"]) == (cells("loot"), "tonic")
    done = cli("rules", "antidote", "--rules", "box")
    assert done.status == 0
    assert "The loot table has 20 cards; the box has 10." in done.err


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"monsters.csv": "name,level,copies,drop,effects,Bonus\nRat,2,50,,,3"}, "no column bonus_breaths; taken for"),
        ({"loot.csv": [["Rope", 1, 0, ""], *LOOT]}, "row 1 is above the header"),
        ({"meddling.csv": "name,copies,effects\nThe nasty ones\nCough,18,rival breaths -1"}, "a heading, in row 2"),
        ({"loot.csv": LOOT, "loot.ods": b"PK"}, "loot.ods was not read"),
    ],
)
def test_what_may_have_been_misunderstood_is_pointed_out(files, warning):
    assert warning in "\n".join(read(files).caveats())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("breaths -4 rival", "play: rival breaths -4"),
        ("Play : RIVAL Breaths \u2212 4,0.", "play: rival breaths -4"),
        ("on gain: self breaths +2\nself extra-turn", "on_gain: self breaths 2; on_gain: self extra_turn 1"),
        ("play, rival, steps, -3, duration = 5.0", "play: rival steps -3 duration=5"),
        ("Unmodeled", "unmodelled"),
        ("unmodelled; : sing;", "unmodelled: sing"),
        ("play: unmodelled Swap hands", "unmodelled: Swap hands"),
        ("self breaths 1; unmodelled: sing; then: dance", "play: self breaths 1; unmodelled: sing; then: dance"),
        ("unmodelled: sing; play: self breaths 1", "play: self breaths 1; unmodelled: sing"),
    ],
)
def test_effects_as_people_type_them(typed, meant):
    for text in (typed, meant):
        assert cells("loot", {"loot.csv": [LOOT[0], ["Tonic", 10, 1, text]]})[0]["effects"] == meant


def test_lists_and_decimals_read_back_as_written():
    kind = EffectText(
        ["play"], ["self"], {"take": Usage(["play"], ["self"])}, {"of": Several(Identifier(), 3)}, ["of"], 2, ["play"]
    )
    effects = kind.read("take of=wood/stone")
    assert effects.clauses[0].options == {"of": ("wood", "stone")}
    assert kind.read(str(effects)) == effects
    assert cell_text(Decimal(0, 10**6).read("12345,67")) == "12345.67"


def test_a_setting_changes_one_cell(cli):
    assert cli("rules", "antidote", "--set", "monsters.bog_toad.level=5", "--out", "out").status == 0
    expected = read().card_cells()
    next(row for row in expected["monsters"] if row["id"] == "bog_toad")["level"] = "5"
    assert make_rules("antidote", None, "out", None).card_cells() == expected
    assert read({"mine.toml": '[monsters."Bog Toad"]\nLevel = 5.0'}).card_cells() == expected
    assert cells("loot", {"loot.csv": LOOT}, {"loot.tonic.effects": "-"})[0]["effects"] == ""


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("monsters.bog_toad.level=11", "11 is not a whole number from 2 to 10"),
        ("monsters.bog_tod.level=5", 'Did you mean "bog_toad"?'),
        ("monsters.bog_toad.levle=5", 'Did you mean "level"?'),
        ("monsters.bog_toad.drop=wyvern_wig", 'Did you mean "wyvern_wing"?'),
        ('monsters.bog_toad.id=""', "cannot be empty"),
        ("monsters.level=5", "monsters.ID.COLUMN"),
    ],
)
def test_a_wrong_setting_for_a_cell_is_refused(cli, setting, cause):
    (line,) = refusal(cli, {"loot.csv": LOOT}, "--set", setting)
    assert setting.partition("=")[0] in line
    assert cause in line


def test_written_tables_read_back_the_same_and_names_stay_text():
    names = ["=1+1", "+2", "-x", "@SUM(A1)", "'=1", "<b>x</b>", 'a, "b"; c', "Żmij 👩\u200d🔬", "İksir", "# 1"]
    settings = {f"monsters.{row['id']}.name": name for row, name in zip(cells("monsters"), names, strict=False)}
    simulate.list_rules("antidote", set=settings, out="out")
    found = make_rules("antidote", None, "out", None).card_cells()
    assert found == read(settings=settings).card_cells()
    assert [row["name"] for row in found["monsters"]][: len(names)] == names
    with Path("out/monsters.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))] == []


def with_cell(column, value, row=2):
    rows = [list(line) for line in MONSTERS]
    rows[row - 1][HEADER.index(column)] = value
    return rows


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("level", 11, "is not a whole number from 2 to 10"),
        ("level", "2,5", "is not a whole number"),
        ("level", "", "it is empty"),
        ("copies", "1,000", "is not a whole number"),
        ("copies", -1, "is not a whole number"),
        ("id", "Crapaud", 'duplicate id "crapaud"'),
        ("id", "lucky_charm", 'duplicate id "lucky_charm"'),
        ("name", "#REF!", "formula has failed"),
        ("name", "x" * 101, "up to 100 characters"),
        ("drop", "wyvern_wig", 'unknown drop "wyvern_wig". Did you mean "wyvern_wing"?'),
        ("source", "mine", "is not one of real"),
        ("effects", "reveal: self braeths 1", 'unknown effect "braeths". Did you mean "breaths"?'),
        ("effects", "revael: self breaths 1", 'unknown trigger "revael"'),
        ("effects", "reveal: slef breaths 1", 'unknown target "slef"'),
        ("effects", "reveal: self breaths", "needs an amount"),
        ("effects", "reveal: self breaths 1 self steps 2", "put a semicolon"),
        ("effects", "reveal: self steps 1 duration=", "duration= needs"),
        ("effects", "play: self breaths 1", "cannot stand here"),
        ("effects", "self breaths 1;" * 7, "7 effects, and the most is 6"),
    ],
)
def test_a_wrong_cell_is_refused_with_file_row_column_and_cause(cli, suffix, column, value, cause):
    rows = TITLE + with_cell(column, value, row=3)
    (line,) = refusal(cli, {f"monsters.{suffix}": rows if suffix == "csv" else as_xlsx({"Mine": rows})})
    file = "monsters.csv" if suffix == "csv" else 'monsters.xlsx, sheet "Mine"'
    assert line.startswith(f'{file}, row 6, column "{column}": ')
    assert cause in line


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"monsters.csv": ""}, "monsters.csv: the file is empty"),
        ({"monsters.csv": CARDS}, "monsters.csv: no row is a header"),
        ({"monsters.csv": "name\nRat"}, 'monsters.csv, row 1: the header has no column "level"'),
        ({"monsters.csv": "name,level,efects\nRat,2,"}, 'row 1, column "efects": unknown column. Did you mean'),
        ({"monsters.csv": "name,level,Level\nRat,2,3"}, 'row 1, column "level": there are two'),
        ({"monsters.csv": "name,level\nRat,2,5"}, "monsters.csv, row 2: it has more cells than the header"),
        ({"monsters.csv": 'name,level\n\n"Rat,2\nBat,3'}, 'monsters.csv, row 3: a cell opens with a "'),
        ({"monsters.csv": b"\x89PNG\0\0"}, "monsters.csv: this is not a text file"),
        ({"monsters.xlsx": "name,level"}, "monsters.xlsx: this is not an .xlsx workbook"),
        ({"monsters.ods": b"PK", "loot.csv": LOOT}, "monsters.ods: .ods files cannot be read"),
        ({"beasts.csv": MONSTERS}, "beasts.csv: its name must say which table it is"),
        ({"monsters.csv": MONSTERS, "monsters 2.csv": MONSTERS}, "also holds the monsters"),
        ({"a.xlsx": {"Loot": LOOT, "Beasts": [["name", "level"], ["Rat", 2]]}}, '"Beasts": its name must say'),
        ({"a.xlsx": {"Monsters": with_cell("copies", "=8*5")}}, 'row 2, column "copies": its formula has no stored'),
    ],
)
def test_a_wrong_file_is_refused(cli, files, message):
    (line,) = refusal(cli, {name: as_xlsx(it) if isinstance(it, dict) else it for name, it in files.items()})
    assert message in line


def test_all_problems_are_named_at_once(cli):
    files = {
        "monsters.csv": "id,level,drop,effects\nrat,11,my_drop,self jump; self fly\nrat,2",
        "drops.csv": "id,effects\nmy_drop,",
        "loot.csv": b"\0\0\0",
        "board_additions.csv": "id,kind\nisland,path",
    }
    count, *lines = refusal(cli, files, "--set", "start_breaths=0", "--set", "drops.my_drop.uses=1")
    assert count == "8 problems:"
    assert sorted(line.partition(": ")[0] for line in lines) == [
        'board_additions.csv, row 2, column "links"',
        "drops.csv, row 1",
        "loot.csv",
        'monsters.csv, row 2, column "effects"',
        'monsters.csv, row 2, column "effects"',
        'monsters.csv, row 2, column "level"',
        'monsters.csv, row 3, column "id"',
        "set",
    ]
    assert cli("run", "antidote", "--rules", "box", "--out", "out").status == 2
    assert not Path("out").exists()


def rats(count, start=0):
    return "id,level\n" + "".join(f"rat{number},2\n" for number in range(start, start + count))


def huge_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 10_000_001)
    return file.getvalue()


def lost_links():
    rows = (f"space{n},{' '.join(f'place{n}_{k}' for k in range(8))}\n" for n in range(500))
    return "id,links\n" + "".join(rows)


BEYOND = {
    "larger than 1,000,000 bytes": lambda: {"monsters.csv": rats(100_000)},
    "more than 10,000,000 bytes": lambda: {"monsters.xlsx": huge_workbook()},
    "more than 5,000 rows": lambda: {"monsters.csv": rats(80_000)},
    "more than 200 columns": lambda: {"monsters.csv": "id,level" + ",x" * 400_000},
    "251 rows, and the most is 250": lambda: {"monsters.csv": rats(251)},
    "at most 250 rows": lambda: {"monsters.csv": rats(250), "monsters_additions.csv": rats(1, 250)},
    "501 cards, and the most is 500": lambda: {"monsters.csv": "id,level,copies\nrat,2,501"},
    "501 rows, and the most is 500": lambda: {"board.csv": rats(501)},
    "longer than 1,000 characters": lambda: {"monsters.csv": with_cell("effects", "x" * 1001)},
    "and the most is 6": lambda: {"meddling.csv": [["id", "effects"], *([n, "zap;" * 250] for n in range(250))]},
    "and 3900 more": lambda: {"board.csv": lost_links()},
}


@pytest.mark.parametrize("message", BEYOND)
def test_the_limits_refuse_quickly(cli, message):
    files, began = BEYOND[message](), time.process_time()
    assert message in "\n".join(refusal(cli, files))
    assert time.process_time() - began < 5


def test_a_table_at_the_limits_is_read():
    assert (
        len(cells("monsters", {"monsters.csv": rats(250).replace("level", "level,copies").replace(",2", ",2,2")}))
        == 250
    )


def play(out, **options):
    return simulate.run("antidote", games=5, strategies="racer", jobs=1, out=out, **options)


def test_results_count_unmodelled_cards_and_replay_without_the_rules_folder():
    loot = [LOOT[0], ["=Tonic", 7, 1, "self breaths 8"], ["Lute", 3, 1, "self breaths 1; unmodelled: all must sing"]]
    summary = play("out", rules=box({"loot.csv": loot, "monsters.csv": MONSTERS})).summary()
    assert summary["unmodelled"] == 3
    assert any("3 cards (lute)" in caveat for caveat in summary["caveats"])
    shutil.rmtree("box")
    replay = simulate.replay("out", 4)
    assert replay.matches
    assert "Crapaud géant" in replay.story


def test_runs_that_differ_in_one_cell_show_it_as_a_column():
    play("a", rules=box({"monsters.csv": MONSTERS}))
    play("b", rules=box({"monsters.csv": with_cell("level", 5)}))
    games = simulate.load("a", "b").games
    assert set(games) - set(simulate.load("a").games) == {"run", "monsters.crapaud.level"}
    assert list(games["monsters.crapaud.level"]) == [2] * 5 + [5] * 5
