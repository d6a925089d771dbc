"""Quacks as the engine sees it."""

from simulate.engine.game import Kernel
from simulate.engine.sources import compiled_hash
from simulate.games.quacks.kernel.dealing import redeal, setup
from simulate.games.quacks.kernel.decisions import DECISIONS
from simulate.games.quacks.kernel.ranks import progress, standings
from simulate.games.quacks.kernel.rounds import finished, play_turn
from simulate.games.quacks.kernel.state import Game, View, link_view

KERNEL = Kernel(
    name="quacks",
    source_hash=compiled_hash(__name__),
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
