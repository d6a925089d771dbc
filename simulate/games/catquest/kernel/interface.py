"""Cat Quest as the engine sees it."""

from simulate.engine.game import Kernel
from simulate.engine.sources import compiled_hash
from simulate.games.catquest.kernel.dealing import redeal, setup
from simulate.games.catquest.kernel.decisions import DECISIONS
from simulate.games.catquest.kernel.ranks import progress, standings
from simulate.games.catquest.kernel.state import Game, View, link_view
from simulate.games.catquest.kernel.turns import finished, play_turn

KERNEL = Kernel(
    "catquest",
    compiled_hash(__name__),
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
    unchanging=("rules", "teams", "fired"),
)
