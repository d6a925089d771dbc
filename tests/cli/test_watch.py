"""`--watch`. Each pause of the watcher is a chance for the test to save a file."""

from pathlib import Path

import numba  # noqa: F401  # it reads NUMBA_DISABLE_JIT once
import pytest

from tests.kit.card_games import card_game


def test_a_command_runs_again_at_each_save_and_outlives_a_mistake(cli, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    game, sheet = Path(card_game("gold 2")), Path("cards.csv")
    Path("box").mkdir()
    Path("box/game.toml").write_text("turns = 1")

    def edits():
        for file, old, new in [
            (sheet, "gold 2", "gld 33"),
            (sheet, "gld 33", "draw 4"),
            (game, " draws ", " takes up "),
        ]:
            file.write_text(file.read_text().replace(old, new))
            yield from range(3)
        Path("box/cards additions.csv").write_text("name,kind,effects\nBoar,beast,gold 7")
        yield from range(3)
        Path("notes.txt").write_text("not one of its files")
        yield from range(3)
        raise KeyboardInterrupt

    steps = edits()
    monkeypatch.setattr("simulate.cli.watching.time.sleep", lambda seconds: next(steps))
    done = cli("rules", game, "--rules", "box", "--watch")
    said = [done.out.index(text) for text in ("gains 2 gold", "draws 4", "takes up 4", "gains 7 gold")]
    assert (done.status, said, done.err.count("has changed")) == (130, sorted(said), 4)
    assert 'unknown effect "gld"' in done.err


@pytest.mark.parametrize("words", [("run", "quacks", "--out", "here"), ("check", "gate.toml", "--update")])
def test_it_does_not_go_with_writing_to_a_named_place(cli, words):
    assert "--watch runs the command many times" in cli(*words, "--watch").err
