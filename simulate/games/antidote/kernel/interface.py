"""Quest for the Antidote as the engine sees it."""

from simulate.engine.game import Kernel
from simulate.engine.sources import compiled_hash
from simulate.games.antidote.kernel.dealing import redeal, setup
from simulate.games.antidote.kernel.decisions import DECISIONS
from simulate.games.antidote.kernel.ranks import progress, standings
from simulate.games.antidote.kernel.state import Game, View, link_view
from simulate.games.antidote.kernel.turns import finished, play_turn

KERNEL = Kernel(
    "antidote",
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
    unchanging=("rules", "card_usage", "fired"),
    orders="orders",
)
