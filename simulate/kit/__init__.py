"""What a game of your own is built from. docs/own-game.md is the tutorial, and lists these names."""

from simulate.engine.params import Param
from simulate.engine.primitives import members
from simulate.engine.records import Array, Record, Stack
from simulate.engine.tables import Between
from simulate.kit.game import Game
from simulate.kit.state import PerSeat, tell

__all__ = ["Array", "Between", "Game", "Param", "PerSeat", "Record", "Stack", "members", "tell"]
