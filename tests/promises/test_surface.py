"""A program that follows a release's docs keeps working. To break a line, delete it and give the upgrade step."""

from tests.promises.surface import STORED, surface


def test_all_that_a_release_showed_is_still_there():
    today = set.union(*surface())
    releases = {file.stem: file.read_text("utf-8").splitlines() for file in STORED.glob("*.txt")}
    assert "simulate run --resume" in releases["0.1.0"]
    assert [(version, line) for version, lines in releases.items() for line in lines if line not in today] == []
