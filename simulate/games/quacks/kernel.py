"""Quacks as the engine sees it."""

from pathlib import Path

from simulate.engine.game import Kernel
from simulate.engine.sources import folder_hash
from simulate.games.quacks.decisions import DECISIONS
from simulate.games.quacks.rounds import finished, play_turn, progress, redeal, standings
from simulate.games.quacks.setup import setup
from simulate.games.quacks.state import Game, View, link_view

KERNEL = Kernel(
    name="quacks",
    source_hash=folder_hash(Path(__file__).parent),
    state=Game,
    view=View,
    decisions=DECISIONS,
    setup=setup,
    play_turn=play_turn,
    finished=finished,
    standings=standings,
    redeal=redeal,
    progress=progress,
    link_view=link_view,
    unchanging=("rules", "spare_seat"),
)
