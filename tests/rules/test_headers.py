"""Sheets under designers' own headers."""

import re
from pathlib import Path

import pytest

import simulate
from tests.rules.boxes import box, cells, read

SNEEZE, STUMBLE = "play: rival breaths -4", "play: rival steps -3"
MEANT = [("sneeze", "10", SNEEZE), ("stumble", "8", STUMBLE)]


def sheet(header, first, second):
    return f"{header}\n{first}\n{second}\n".replace("<1>", SNEEZE).replace("<2>", STUMBLE)


def meddling(text, toml=None):
    found = cells("meddling", {"meddling.csv": text, **({"columns.toml": toml} if toml else {})})
    return [(row["id"], row["copies"], row["effects"]) for row in found]


def message(files, game="antidote"):
    with pytest.raises(simulate.InputError) as refused:
        read(files, game=game)
    return str(refused.value)


def settling_lines(text):
    return re.findall(r'columns\.\w+\.\w+ = (?:"[^"]*"|\[.*?\])', text)


# Laid out as tools want them, and as public game projects keep theirs.
READ = {
    "Squib": sheet("Name,Qty,Text", "Sneeze,10,<1>", "Stumble,8,<2>"),
    "CardMaker": sheet("Count,Title,Art,Description", "10,Sneeze,a.png,<1>", "8,Stumble,b.png,<2>"),
    "Multideck": sheet("#count,Title,Flavor Text,Rules Text", "10,Sneeze,Bless you,<1>", "8,Stumble,Oh dear me,<2>"),
    "Component Studio": sheet("quantity,name,ability", "10,Sneeze,<1>", "8,Stumble,<2>"),
    "Tabletop Simulator": sheet("CardID,Nickname,Description,Count", "100,Sneeze,<1>,10", "101,Stumble,<2>,8"),
    "nanDECK": sheet("CARDNAME;# of copies;CardText", "Sneeze;10;<1>", "Stumble;8;<2>"),
    "a deck list": sheet(
        "Card Name,Quantity,Type,Mana Cost,Conditions", "Sneeze,10,Trick,1U,<1>", "Stumble,8,Trick,G,<2>"
    ),
    "with a hint": sheet("Name,Quantity,Hint,Description,Probability", "Sneeze,10,S,<1>,56%", "Stumble,8,T,<2>,44%"),
    "with a timing": sheet("name,quantity,timing,effect,version", "Sneeze,10,Any time,<1>,base", "Stumble,8,,<2>,base"),
    "numbered effects": sheet("chapter,name,qty,effect1,effect2,quote", "1,Sneeze,10,<1>,,Oh", "1,Stumble,8,,<2>,Ah"),
    "a second effect": sheet("Name,Qty,Effect,Secondary Effect", "Sneeze,10,<1>,", "Stumble,8,,<2>"),
    "lettered effects": sheet("Name,Qty,Effect A,Effect B,Effect (continued)", "Sneeze,10,,<1>,", "Stumble,8,,,<2>"),
    "text beside effects": sheet("Meddling,Amount,Text,Effects", "Sneeze,10,Achoo,<1>", "Stumble,8,Oops,<2>"),
    "ours beat others": sheet("Title,name,Qty,copies,Text,effects", "A,Sneeze,1,10,<2>,<1>", "B,Stumble,1,8,<1>,<2>"),
    "a card's number": sheet("#,Name,Qty,Effect", "#1,Sneeze,10,<1>", "#2,Stumble,8,<2>"),
    "two counts that agree": sheet("Name,Qty,Count,Text", "Sneeze,10,10,<1>", "Stumble,8,8,<2>"),
    "styles and languages": sheet(
        "nom,Name,Name_size,Qty,rules_text,fr_rules_text",
        "Toux,Sneeze,9,10,<1>,Un rival perd",
        "Pas,Stumble,9,8,<2>,Il va mal",
    ),
}


@pytest.mark.parametrize("layout", READ)
def test_a_layout_is_read(layout):
    assert meddling(READ[layout]) == MEANT


SETTLED = {
    "two counts": sheet("Name,Qty,Count,Text", "Sneeze,10,1,<1>", "Stumble,8,2,<2>"),
    "counts by table size": sheet("Name,Qty (4p),Qty (2p),Text", "Sneeze,10,5,<1>", "Stumble,8,4,<2>"),
    "two texts": sheet("Name,Qty,Text,Ability", "Sneeze,10,<1>,<2>", "Stumble,8,<2>,<1>"),
    "a number": sheet("Number,Name,Text", "10,Sneeze,<1>", "8,Stumble,<2>"),
    "most copies": sheet("id,name,cost,description,max_copies", "sneeze,A,2,<1>,10", "stumble,B,5,<2>,8"),
    "a first quantity": sheet("key,name,type,Initial_quantity,features", "d1,Sneeze,a,10,<1>", "d2,Stumble,b,8,<2>"),
    "a total": sheet("Name,Total,Text", "Sneeze,10,<1>", "Stumble,8,<2>"),
    "a slip": sheet("name,copys,effects", "Sneeze,10,<1>", "Stumble,8,<2>").replace("copys", "copeis"),
}


@pytest.mark.parametrize("layout", SETTLED)
def test_a_doubt_is_refused_with_a_line_that_settles_it(layout):
    said = message({"meddling.csv": SETTLED[layout]})
    assert "meddling.csv, row 1" in said
    assert meddling(SETTLED[layout], settling_lines(said)[0]) == MEANT


def test_any_header_can_be_mapped():
    text = sheet("Nombre;Ejemplares;Poder;Extra;Source", "Sneeze;10;<1>;;Base", "Stumble;8;;<2>;Base")
    assert 'columns.meddling.name = "HEADER"' in message({"meddling.csv": text})
    toml = '[columns.meddling]\nname = "Nombre"\ncopies = "ejemplares"\neffects = ["Poder", "Extra"]\n'
    assert 'columns.meddling.source = ""' in message({"meddling.csv": text, "columns.toml": toml})
    assert meddling(text, f'{toml}source = ""') == MEANT


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('columns.meddling.copies = "Stock"', 'no sheet of meddling has the header "Stock"'),
        ('columns.meddling.qty = "copies"', "Our name goes before the ="),
        ('columns.medling.copies = "Qty"', 'Did you mean "meddling"'),
        ("columns.meddling.copies = 3", "needs a header"),
        ('columns.meddling.copies = ["Qty", "Name"]', "only effects and text"),
    ],
)
def test_a_wrong_mapping_is_placed(line, said):
    found = message({"meddling.csv": READ["Squib"], "columns.toml": f"\n{line}"})
    assert said in found
    assert "columns.toml, line 2" in found


def test_what_was_taken_for_what_is_said_once(cli):
    done = cli("rules", "antidote", "--rules", box({"meddling.csv": READ["Squib"]}))
    assert done.err.count('took "Qty" for copies, "Text" for effects') == 1


def test_serial_numbers_are_no_count():
    text = sheet("No.,Name,Effects", "1,Sneeze,<1>", "2,Stumble,<2>")
    assert [copies for _, copies, _ in meddling(text)] == ["1", "1"]


def test_a_cost_and_a_type_are_found_unless_there_are_two():
    row = cells("items", {"items_additions.csv": "Count,Name,Type,Cost,Rarity\n1,Cape,armor,2,Rare"}, game="catquest")[
        -1
    ]
    assert (row["id"], row["kind"], row["equip_cost"]) == ("cape", "armor", "2")
    two = {"items_additions.csv": "Name,Type,Cost,Price\nCape,armor,2,0.25"}
    assert 'equip_cost could be "Cost" or "Price"' in message(two, "catquest")


def test_each_of_several_effect_columns_has_the_table_s_usual_trigger():
    text = (
        "name,level,Effect 1,Effect (2),Third effect\nRat,2,on_defeat: self breaths 3,self breaths -1,unmodelled: bites"
    )
    (rat,) = cells("monsters", {"monsters.csv": text})
    assert rat["effects"] == "on_defeat: self breaths 3; reveal: self breaths -1; unmodelled: bites"


def test_a_text_column_of_which_only_some_are_effects_is_refused_at_the_others():
    said = message({"meddling.csv": sheet("Name,Qty,Text", "Sneeze,10,<1>", "Stumble,8,A rival trips up.")})
    assert 'row 3, column "Text"' in said
    assert "row 2" not in said


PRINTED = sheet(
    "id,name,deck,tier,qty,effect,flavor", "A-1,Sneeze,x,1,10,A rival <b>coughs</b>.,Ah", "A-2,Dud,x,1,8,,Oh"
)


@pytest.mark.parametrize("header", ["effect", "Description", "Wirkung"])
def test_printed_text_with_no_effects_is_refused(header):
    said = message({"meddling.csv": PRINTED.replace("effect", header)})
    assert all(words in said for words in ("blanks", 'a column "effects"', '"unmodelled"', "meant to be blank"))


def test_notes_are_no_printed_text():
    text = sheet(
        "name,qty,Designer notes,Flavor text,Art", "A,9,Too weak by far,It is a dud,art/a b.png", "B,9,,,b.png"
    )
    assert meddling(text) == [("a", "9", ""), ("b", "9", "")]


def test_printed_text_under_our_header_gets_the_advice():
    text = sheet("name,type,cost,effects", "Sneeze,Trick,1,Make a rival cough", "Stumble,Trick,0,Trip a rival")
    assert 'rename it "text"' in message({"meddling.csv": text})


@pytest.mark.slow
def test_printed_text_is_kept_for_reports_and_written_tables(cli):
    folder = box({"meddling.csv": PRINTED.replace("flavor", "flavor,effects")})
    played = simulate.run("antidote", games=20, rules=folder, out="out")
    assert played.manifest["card_texts"] == {"meddling": {"a_1": "A rival <b>coughs</b>."}}
    simulate.write_report("out")
    assert "A rival &lt;b&gt;coughs" in Path("out/report.html").read_text("utf-8")
    assert cli("rules", "antidote", "--rules", folder, "--out", "again").status == 0
    assert simulate.run("antidote", games=1, rules="again").manifest["card_texts"] == played.manifest["card_texts"]


def test_a_sheet_with_no_header_is_refused():
    assert "no row is a header" in message({"meddling.csv": "move,1,490\nmove,1,500"})
