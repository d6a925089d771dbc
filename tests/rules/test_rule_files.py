import pytest

import simulate
from simulate.rules.layers import parse_assignments

EDITS = '# Café rules\nrounds = 5\n\n[prices]\nblue.1 = [1, 2, 3]\n\n[cards.charity]\ntitle = "Charité"\n'
EXPECTED = {"rounds": 5, "prices.blue.1": [1, 2, 3], "cards.charity.title": "Charité"}


def changed(**options):
    defaults = {row["key"]: row["value"] for row in simulate.list_rules("quacks")}
    rows = simulate.list_rules("quacks", **options)
    return {row["key"]: row["value"] for row in rows if row["value"] != defaults.get(row["key"])}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "mine.toml").write_bytes(EDITS.replace("\n", line_end).encode(encoding))
    assert changed(rules=tmp_path / "mine.toml") == changed(rules=tmp_path) == EXPECTED


def test_letter_case_and_whole_floats_are_forgiven(tmp_path):
    (tmp_path / "mine.toml").write_text('Rounds = 5.0\ntest-tubes = "True"\n[Books]\nBlue = "Random"\nred = "2"\n')
    assert changed(rules=tmp_path) == {"rounds": 5, "test_tubes": True, "books.blue": "random", "books.red": 2}


def test_an_edit_to_the_written_files_is_the_only_change_and_set_overrides_it(tmp_path):
    simulate.list_rules("quacks", out=tmp_path)
    game = tmp_path / "game.toml"
    assert (
        "# The pot explodes when its whites add up to more than this. (a whole number from 1 to 99)" in game.read_text()
    )
    game.write_text(game.read_text().replace("book_set = 1", "book_set = 3"))
    assert changed(rules=tmp_path) == {"book_set": 3}
    assert changed(rules=tmp_path, set={"book_set": 2}) == {"book_set": 2}


def test_all_problems_are_named_at_once_with_file_and_line(tmp_path):
    (tmp_path / "mine.toml").write_text("rouns = 5\n\n[prices]\nred.1 = [6, 10, 16]\nblue.1 = [\n  5, -10, 19,\n]\n")
    with pytest.raises(simulate.InputError) as refusal:
        changed(rules=tmp_path)
    assert str(refusal.value).replace(str(tmp_path / "mine.toml"), "FILE").splitlines() == [
        'FILE, line 1: unknown setting "rouns". Did you mean "rounds"?',
        "FILE, line 5: prices.blue.1: -10 is not a whole number from 0 to 99",
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.toml": "rounds = 5\nbook_set = random\n"}, r"a.toml, line 2, column 12: this is not valid TOML"),
        ({"a.toml": "rounds = 5", "b.toml": "\nrounds = 6"}, r"b.toml, line 2: rounds has another value in .*a.toml"),
        ({"a.toml": "rounds = 5\nRounds = 6"}, "rounds is set twice"),
        ({"a.toml": "#" * 1_000_001}, "larger than 1,000,000 bytes"),
        ({"a.toml": "PK\x03\x04\0\0"}, "not a text file"),
        ({"a.toml": ""}, "the file is empty"),
        ({"a.toml": "cards.gift.copies = 2"}, "A new card needs a title"),
        ({"a.txt": "Try five rounds"}, "holds no .toml file"),
        ({"a.toml": '[cards.new]\ntitle = "New"'}, "the rules need cards.new.rewards"),
    ],
)
def test_bad_files_are_refused(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(simulate.InputError, match=message):
        changed(rules=tmp_path)


def test_several_rule_files_are_laid_over_each_other(tmp_path):
    (tmp_path / "a.toml").write_text("rounds = 3\nwhite_limit = 8")
    (tmp_path / "b.toml").write_text("white_limit = 9")
    assert changed(rules=[tmp_path / "a.toml", tmp_path / "b.toml"]) == {"rounds": 3, "white_limit": 9}


def test_a_change_to_a_book_that_is_not_in_play_is_pointed_out():
    summary = simulate.run("quacks", games=1, set={"prices.blue.2": [1, 1, 1], "prices.blue.1": [1, 1, 1]}).summary()
    assert summary["caveats"] == ["prices.blue.2 was changed, but blue book 2 is not in play."]


@pytest.mark.parametrize(
    "wrong", [{"set": "rounds=7"}, {"rules": {"rounds": 7}}, {"strategies": {"odds": {"risk": 1}}}]
)
def test_arguments_of_the_wrong_shape_are_bad_input(wrong):
    with pytest.raises(simulate.InputError):
        simulate.run("quacks", games=1, **wrong)


def test_set_takes_toml_values_and_bare_words():
    assignments = ["a.b=2", "c=exact", "d=[1,2]", "e=false", 'f="x y"', "g=[1 vp, blue 2]"]
    assert list(parse_assignments(assignments).values()) == [2, "exact", [1, 2], False, "x y", ["1 vp", "blue 2"]]


@pytest.mark.parametrize(
    "option",
    [
        ["--set", "rounds=7#8"],
        ["--set", "rounds=7 # 8"],
        ["--set", "rounds=7\nplayers=3"],
        ["--set", "prices.blue.1=[5,10,19]#[1,2,3]"],
        ["--set", "prices.blue.1=[5,10,#15,\n19]"],
        ["-s", "threshold:white=7#8"],
    ],
)
def test_no_part_of_a_typed_value_is_dropped(cli, option):
    done = cli("run", "quacks", "-n", 1, *option)
    assert (done.status, " is not " in done.err) == (2, True)
