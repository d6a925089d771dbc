"""Detail tables that were not stored."""

import pytest

import simulate
from tests.safety.conftest import become_another_user, contents, edit_manifest  # noqa: F401

BOTS = ["brawler", "evolver", "hexer"]


def test_they_are_the_tables_that_would_have_been_stored_even_with_a_gap_in_the_run(tmp_path):
    stored = simulate.run("catquest", games=800, strategies=BOTS, detail="cats").table("cats")
    simulate.run("catquest", games=800, strategies=BOTS, out=tmp_path)
    assert simulate.load(tmp_path).table("cats").equals(stored)
    edit_manifest(tmp_path, lambda manifest: manifest["progress"].update(complete=False))
    for table in ("games", "seats"):
        sorted((tmp_path / table).iterdir())[1].unlink()
    before = contents(tmp_path)
    with pytest.warns(UserWarning, match="partial run"):
        found = simulate.load(tmp_path).table("cats")
    assert found.equals(stored.query("not 250 <= game < 500").reset_index(drop=True))
    assert contents(tmp_path) == before


def test_games_that_come_out_differently_are_refused(tmp_path):
    simulate.run("catquest", games=20, strategies="brawler", out=tmp_path)
    edit_manifest(tmp_path, lambda manifest: manifest.update(seed=1))
    with pytest.raises(simulate.InputError, match="no longer come out as they are stored"):
        simulate.load(tmp_path).win_rates("family")


def test_somebody_else_s_bot_runs_only_once_it_is_trusted(tmp_path, become_another_user):  # noqa: F811
    bot, trace = tmp_path / "mine.py", tmp_path / "ran"
    lines = ["from simulate.games import catquest", "bot = catquest.strategy('mine', base='brawler')"]
    bot.write_text("\n".join([f"open({str(trace)!r}, 'w').close()", *lines]))
    simulate.run("catquest", games=4, strategies=bot, out=tmp_path / "theirs")
    trace.unlink()
    become_another_user()
    results = simulate.load(tmp_path / "theirs")
    for use in (lambda: results.table("cats"), lambda: results.mean("final_level")):
        with pytest.raises(simulate.InputError, match="If you trust"):
            use()
    assert "kills_to_win" in results.settings
    assert not trace.exists()
    assert len(results.table("cats", trust=bot)) == 4 * 2 * 6
