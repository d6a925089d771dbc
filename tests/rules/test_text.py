"""Users' files as text."""

import pytest

from simulate.rules.text import read_text
from tests import ROOT


@pytest.mark.parametrize("sign", "\u2212\u2013\u2019\u00d7\u00e9\u2264\u20ac\u00bd\u2026")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_one_sign_in_a_plain_sheet_is_read_as_it_was_typed(tmp_path, sign, encoding):
    text = (ROOT / "experiments/own_games/deck_builder_cards.csv").read_text("utf-8").replace("-1", f"{sign}1")
    (tmp_path / "cards.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "cards.csv") == text
