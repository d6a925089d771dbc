import json

import pytest

import simulate


def play(**options):
    return simulate.run("quacks", **{"games": 600, "strategies": ["threshold", "casual"], **options})


def test_run_and_load_give_the_same_results(tmp_path):
    played, loaded = play(out=tmp_path, detail="rounds"), simulate.load(tmp_path)
    assert type(played) is type(loaded)
    for name in ("games", "seats", "rounds"):
        assert played.table(name).equals(loaded.table(name))
    assert played.win_rates("seat").equals(loaded.win_rates("seat"))
    assert "threshold" in repr(loaded)


def test_a_run_without_a_folder_cleans_up_after_itself():
    results = play()
    folder = results.folder
    assert folder.exists()
    del results
    assert not folder.exists()


def test_several_folders_gain_the_settings_in_which_they_differ(tmp_path):
    play(out=tmp_path / "a", games=10)
    play(out=tmp_path / "b", games=20, strategies="odds", set={"rounds": 5, "prices.blue.1": [1, 2, 3]})
    both = simulate.load(tmp_path / "a", tmp_path / "b")
    assert both.games.groupby(["rounds", "prices.blue.1"], observed=True).size().to_dict() == {
        (5, "[1, 2, 3]"): 20,
        (9, "[5, 10, 19]"): 10,
    }
    assert "white_limit" not in both.seats
    assert both.seats.strategy.dtype == "category"
    assert list(both.win_rates().strategy) == ["threshold", "casual", "odds"]


@pytest.mark.parametrize(
    ("table", "damage", "message"), [("games", None, "250 to 499 is missing"), ("seats", b"x", "damaged")]
)
def test_a_lost_chunk_is_named(tmp_path, table, damage, message):
    play(out=tmp_path)
    file = sorted((tmp_path / table).iterdir())[1]
    file.write_bytes(damage) if damage else file.unlink()
    with pytest.raises(simulate.InputError, match=message):
        simulate.load(tmp_path).summary()


def test_a_newer_format_is_refused(tmp_path):
    manifest = play(out=tmp_path).manifest
    (tmp_path / "manifest.json").write_text(json.dumps({**manifest, "format_version": 99}))
    with pytest.raises(simulate.InputError, match="written by a newer version"):
        simulate.load(tmp_path)
