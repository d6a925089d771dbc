from pathlib import Path

import pytest

from simulate.rules.kinds import as_toml

GAME = Path(__file__).parents[2] / "experiments" / "own_games" / "known_odds.py"


@pytest.fixture
def gate(shared_build, monkeypatch, tmp_path):
    """Writes a check file for the game of known odds."""
    monkeypatch.chdir(tmp_path)

    def write(*checks, top="", name="gate.toml"):
        tables = "".join(f"[[check]]\n{check}\n" for check in checks)
        Path(name).write_text(f"game = {as_toml(str(GAME))}\n{top}\n{tables}", "utf-8")
        return name

    return write
