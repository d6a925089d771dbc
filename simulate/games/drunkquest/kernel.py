"""DrunkQuest as the engine sees it."""

from pathlib import Path

from simulate.engine.game import Kernel
from simulate.engine.sources import folder_hash
from simulate.games.drunkquest.dealing import redeal, setup
from simulate.games.drunkquest.decisions import DECISIONS
from simulate.games.drunkquest.standings import progress, standings
from simulate.games.drunkquest.state import Game, View, link_view
from simulate.games.drunkquest.turns import finished, play_turn

KERNEL = Kernel(
    "drunkquest",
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
