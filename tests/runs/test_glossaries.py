import pytest
from IPython.core.completer import IPCompleter, provisionalcompleter
from IPython.core.oinspect import getdoc

import simulate
from simulate.registry import GAMES
from simulate.report.terms import Terms
from simulate.runs.glossaries import OWN_COLUMN

# Each brings in further columns.
RULES = [
    *((game, {}) for game in GAMES),
    ("quacks", {"variant": "all_in", "set": {"test_tubes": True, "books.blue": "random"}}),
    ("antidote", {"variant": "cooperative"}),
    ("drunkquest", {"set": {"capacity_model": "uniform"}}),
]


@pytest.mark.parametrize(("game", "options"), RULES)
def test_every_column_of_our_games_has_a_meaning(game, options):
    columns = simulate.glossary(game, **options).columns
    assert "seats.win_share" in columns
    assert [str(column) for column in columns if column.meaning == OWN_COLUMN] == []


def test_a_term_stands_for_its_name_and_shows_its_meaning():
    quacks = simulate.glossary("quacks")
    results = simulate.run("quacks", games=8, strategies=quacks.bots.threshold, set={quacks.settings.rounds: 3})
    assert results.mean(results.columns.rounds.round)["mean"][0] == 2
    assert "Here it is 3." in repr(results.settings.rounds)
    assert "pot exploded" in getdoc(results.columns.explosions)
    assert "white=6" in repr(results.bots.threshold)
    assert list(results.columns) == list(simulate.glossary("quacks", set={"rounds": 3}).columns)
    with pytest.raises(simulate.InputError, match='Did you mean "explosions"'):
        _ = results.columns.explosion


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("quacks.columns.flask_u", "flask_uses"),
        ("quacks.bots.thr", "threshold"),
        ("quacks.settings['books.blu", "books.blue"),
        ("quacks.cards['chari", "charity"),
    ],
)
def test_ipython_completes_them(typed, offered):
    completer = IPCompleter(namespace={"quacks": simulate.glossary("quacks")}, use_jedi=False)
    completer.disable_matchers = ["IPCompleter.magic_matcher", "IPCompleter.file_matcher"]  # they need a shell
    with provisionalcompleter():
        assert [found.text.lstrip(".") for found in completer.completions(typed, len(typed))] == [offered]


def test_a_card_s_text_stays_text():
    assert "<script>" not in Terms("card", {"<script>": "<script>"})._repr_html_()
