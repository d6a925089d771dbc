"""Cat Quest as the engine sees it."""

from pathlib import Path

from simulate.engine.game import Kernel
from simulate.engine.sources import folder_hash
from simulate.games.catquest.dealing import redeal, setup
from simulate.games.catquest.decisions import DECISIONS
from simulate.games.catquest.standings import progress, standings
from simulate.games.catquest.state import Game, View, link_view
from simulate.games.catquest.turns import finished, play_turn

KERNEL = Kernel(
    "catquest",
    folder_hash(Path(__file__).parent),
    Game,
    View,
    DECISIONS,
    setup,
    play_turn,
    finished,
    standings,
    redeal,
    progress,
    link_view,
    unchanging=("rules", "teams"),
)
