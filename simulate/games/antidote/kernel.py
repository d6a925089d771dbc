"""Quest for the Antidote as the engine sees it."""

from pathlib import Path

from simulate.engine.game import Kernel
from simulate.engine.sources import folder_hash
from simulate.games.antidote.dealing import redeal, setup
from simulate.games.antidote.decisions import DECISIONS
from simulate.games.antidote.standings import progress, standings
from simulate.games.antidote.state import Game, View, link_view
from simulate.games.antidote.turns import finished, play_turn

KERNEL = Kernel(
    "antidote",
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
    unchanging=("rules", "ledger"),
)
