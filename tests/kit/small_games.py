"""Writes a game of a few lines into the current folder."""

import textwrap
from pathlib import Path

GAME = """\
from typing import Annotated
from simulate import kit
{top}
class Card(kit.Record):
    worth: int
class Table(kit.Record):
    points: kit.PerSeat
    cards: Annotated[kit.Stack[int], 4]
    row: Annotated[kit.Stack[Card], 4]
    spare: Card
    flag: bool
class Hand(kit.Record):
    coin: int
game = kit.Game("small", players=({players}, {players}), table=Table, {parts}zero=kit.Param(0, 0, 99))
SAY = game.decision("say", "Yes?")
PICK = game.decision("pick", "Which?", int)
@game.defines
def setup(g):
    table = g.table
{setup}
@game.defines
def play_turn(g, seat):
    table, zero = g.table, g.rules.zero
{turn}
@game.defines
def finished(g):
{finished}
@game.defines
def score(g, seat):
{score}
{end}
"""


def small_game(turn, setup="pass", finished="return g.turn >= 2", score="return g.table.points[seat]", **more):
    """`zero` is a number that the compiler cannot know."""
    steps = {"turn": turn, "setup": setup, "finished": finished, "score": score}
    texts = {name: textwrap.indent(text, "    ") for name, text in steps.items()}
    file = Path(more.pop("file", "small.py"))
    file.write_text(GAME.format(**texts, **{"top": "", "end": "", "parts": "", "players": 2, **more}), "utf-8")
    return file


def place_of(text, file="small.py"):
    whole = Path(file).read_text("utf-8")
    line = whole[: whole.index(text)].count("\n") + 1
    return f"{file}, line {line}"
