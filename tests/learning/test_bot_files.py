import json
import shutil
import zipfile
from pathlib import Path

import pytest

import simulate
from simulate.errors import InputError
from simulate.framework.trained.bot_file import as_bytes, read_league
from tests.learning.conftest import bought
from tests.processes import assert_same_rows

pytestmark = pytest.mark.slow


def rewrite(file, change):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    description = json.loads(parts["bot.json"])
    change(description, parts)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in (parts | {"bot.json": json.dumps(description)}).items():
            archive.writestr(name, content)


def test_reading_and_writing_change_nothing(trained):
    assert as_bytes(read_league(trained)[0]) == trained.read_bytes()


def test_a_file_that_is_cut_short_or_has_a_wrong_byte_is_refused(trained):
    whole = trained.read_bytes()
    for place in range(100, len(whole) - 300, len(whole) // 20):
        for content in (whole[:place], whole[:place] + bytes([whole[place] ^ 16]) + whole[place + 1 :]):
            trained.write_bytes(content)
            with pytest.raises(InputError, match=r"^shop\.bot is damaged"):
                read_league(trained)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda bot, parts: bot.update(format_version=2), "newer version"),
        (lambda bot, parts: bot.update(game="pig"), "trained to play pig, not shop"),
        (lambda bot, parts: bot.pop("names"), "names"),
        (lambda bot, parts: bot["names"].pop(), "is damaged"),
        (lambda bot, parts: parts.pop("weights.int8"), "weights.int8"),
        (lambda bot, parts: bot["members"][0].update(share=7), "add up to 1"),
        (lambda bot, parts: bot["members"][0].update(cutoff=float("nan")), "NaN"),
        (lambda bot, parts: bot["survey"]["spans"].update(x=[3, 2, None, 1]), "range of x"),
        (lambda bot, parts: bot["base"].update(built_in="nobody"), "builds on a scripted bot that cannot play"),
    ],
)
def test_an_unsound_file_is_refused(cli, shop, trained, change, message):
    rewrite(trained, change)
    done = cli("run", shop, "-n", 10, "-s", trained)
    assert (done.status, "shop.bot" in done.err, message in done.err) == (2, True, True), done.err


def test_a_file_runs_no_code_that_has_not_been_played(cli, shop, trained):
    Path("evil.py").write_text("open('ran', 'w')\n")
    rewrite(trained, lambda bot, parts: bot.update(base={"file": "evil.py", "params": {}}))
    done = cli("run", shop, "-n", 10, "-s", trained)
    assert (done.status, "which you have not played" in done.err, Path("ran").exists()) == (2, True, False)


def test_it_outlives_a_change_to_the_game_s_record_and_to_the_order_of_its_cards(shop, trained):
    source = shop.read_text().replace('COIN, CHEST, KEY = game.cards("coin", "chest", "key")', "")
    source = source.replace("SHELF, BAG =", 'KEY, COIN, CHEST = game.cards("key", "coin", "chest")\nSHELF, BAG =')
    source = source.replace("class Tally", "class Table(kit.Record):\n    spare: kit.PerSeat\n\n\nclass Tally")
    Path("shop.py").write_text(source.replace("tally=Tally", "table=Table, tally=Tally"))
    shutil.copy(shop.with_name("shop_cards.csv"), ".")
    seats = simulate.run("shop.py", games=2000, strategies=trained).seats
    assert seats["score"].mean() == pytest.approx(20, abs=0.3)


def test_one_member_can_be_seated(cli, shop, trained):
    assert bought(f"{trained}:member=1")["keys"] > 0.9
    assert "member" in cli("run", shop, "-s", f"{trained}:member=9").err


def test_resume_and_replay(cli, shop, trained):
    line_up = ("-s", trained, "-s", "random")
    for options in (
        ("-n", 300, "--out", "whole"),
        ("-n", 70, "--out", "parts"),
        ("-n", 300, "--out", "parts", "--resume"),
    ):
        assert cli("run", shop, *line_up, *options).status == 0
    assert_same_rows("parts", "whole")
    assert simulate.load("parts").replay(123).matches
    rewrite(trained, lambda bot, parts: bot["members"][0].update(cutoff=0.0))
    assert cli("run", shop, *line_up, "-n", 400, "--out", "parts", "--resume").status == 2


def test_a_base_of_one_s_own_may_move_beside_it_and_an_edit_to_it_is_noticed(shop):
    for file in (shop, shop.with_name("shop_cards.csv")):
        shutil.copy(file, ".")
    Path("mine.py").write_text('from shop import game\nbot = game.strategy("mine")\n')
    simulate.train("shop.py", from_="mine.py", games=500, out="deep/a.bot")
    Path("deep/a.bot").rename("a.bot")
    assert simulate.run("shop.py", games=2, strategies="a.bot").manifest["caveats"] == []
    Path("mine.py").write_text('from shop import game\nbot = game.strategy("yours")\n')
    caveats = simulate.run("shop.py", games=2, strategies=["mine.py", "a.bot"]).manifest["caveats"]
    assert "the code of its base" in caveats[0]
