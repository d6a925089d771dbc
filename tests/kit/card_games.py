"""Writes a card game of a few lines, and its sheet, into the current folder."""

import textwrap
from pathlib import Path

import simulate

GAME = """\
from enum import IntEnum
from typing import Annotated
from simulate import kit
Kind = IntEnum("Kind", "SPELL BEAST")
class Card(kit.Record):
    kind: Kind
    cost: Annotated[int, kit.Between(0, 9)]
    becomes: kit.CardId
    effects: kit.Effects
game = kit.Game("duel", players=(3, 3), turns=kit.Param(1, 1, 99){options})
ON_PLAY, ON_HIT = game.trigger("play"), game.trigger("on_hit")
GOLD = game.resource("gold")
ARMOUR = game.modifier("armour", "{{target}} has {{amount}} more armour")
DECK, PILE = game.zone("deck", seen_by="nobody"), game.zone("pile", seen_by="all")
HAND, LAID = game.zones("hand", seen_by="owner"), game.zones("laid", seen_by="all")
CARDS, TRICK = game.sheet("cards", Card{handed}), game.card("trick")
@game.effect(amount=(1, 9), worth=1)
def draw(g, user, target, amount):
    "{{target}} draws {{amount}}."
    g.deal(DECK, HAND[target], amount)
{top}
@game.defines
def setup(g):
{setup}
@game.defines
def play_turn(g, seat):
{turn}
@game.defines
def finished(g):
    return g.turn >= g.rules.turns
@game.defines
def score(g, seat):
{score}
{end}
"""
SHEET = "name,kind,cost,copies,effects\nPebble,beast,1,4,\nTrick,spell,2,1,{}\n"
PLAYS_ONCE = "if g.turn == 1:\n    g.fire(seat, ON_PLAY, TRICK)"


def card_game(effects="gold 2", turn=PLAYS_ONCE, setup="pass", score="return g.resources[seat][GOLD]", **more):
    steps = {
        name: textwrap.indent(text, "    ") for name, text in {"turn": turn, "setup": setup, "score": score}.items()
    }
    Path("duel.py").write_text(
        GAME.format(**steps, **{"top": "", "end": "", "options": "", "handed": "", **more}), "utf-8"
    )
    Path("cards.csv").write_text(SHEET.format(effects), "utf-8")
    return "duel.py"


def scores(game, **options):
    return simulate.run(game, games=1, **options).seats.score.tolist()
