"""A card's name stays text wherever it is shown."""

import csv
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import simulate

NAMES = {"copper": "<b>x</b>", "silver": "=1+1", "gold": "$x$", "splash": "a|b", "spill": "[red]*y*"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.cells, self.tag = set(), [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.tag = tag
        self.links += [value for name, value in attributes if name in ("src", "href", "srcset", "data")]

    def handle_data(self, data):
        self.cells += [data] * (self.tag == "td")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    names, folder = {f"treasures.{card}.name": name for card, name in NAMES.items()}, tmp_path_factory.mktemp("text")
    return simulate.impact("drunkquest", only=list(NAMES), set=names, strategies="party", games=8, out=folder), folder


def labels():
    return {f"{name} [{card}]" for card, name in NAMES.items()}


def test_in_html_which_refers_to_nothing_outside(study):
    html = (study[1] / "report.html").read_text(encoding="utf-8")
    page = Page(html)
    assert labels() <= set(page.cells)
    assert not page.tags & {"b", "script", "iframe"}
    assert page.links and all(link.startswith(("data:", "#")) for link in page.links)
    assert not re.search(r"url\(|@import|https?://", html)


def test_in_markdown(study):
    markdown = (study[1] / "report.md").read_text(encoding="utf-8")
    page = Page(MarkdownIt().enable("table").render(markdown))
    assert labels() <= set(page.cells)
    assert not page.tags & {"b", "em", "a"}
    assert "$x$" not in re.sub(r"(?s)```.*?```", "", markdown)  # GitHub would set it as mathematics
    assert page.links and all((study[1] / link).is_file() for link in page.links)


def test_in_svg(study):
    (figure,) = (study[1] / "figures").iterdir()
    assert labels() <= {text.text for text in ElementTree.parse(figure).iterfind(".//{*}text")}


def test_in_csv(study):
    with (study[1] / "items.csv").open(encoding="utf-8-sig") as file:
        assert {row["name"]: row["title"] for row in csv.DictReader(file)} == NAMES | {"silver": "'=1+1"}


def test_in_the_terminal(study, cli):
    settings = (f"--set=treasures.{card}.name={name}" for card, name in NAMES.items())
    printed = cli("impact", "drunkquest", "-s", "party", "-n", 8, "--only", ",".join(NAMES), *settings).out
    assert all(label in printed and label in repr(study[0]) for label in labels())


def test_on_the_board_of_a_runs_report(tmp_path):
    run = simulate.run("antidote", strategies="racer", games=100, set={"board.nightcap.name": "<b>$x$</b>"})
    simulate.write_report(run.folder, out=tmp_path)
    (board,) = (tmp_path / "figures").glob("*where-players-expire*")
    assert "<b>$x$</b>" in {text.text for text in ElementTree.parse(board).iterfind(".//{*}text")}
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "b" not in page.tags
    assert all(link.startswith(("data:", "#")) for link in page.links)
