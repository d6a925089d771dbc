"""What passes between the kernel and the players: questions, the story, and what rivals are shown."""

from simulate.engine.choices import always_accepts
from simulate.engine.primitives import inlined, kernel, story_only
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.narrating import announce
from simulate.games.quacks.kernel.components import Rules
from simulate.games.quacks.kernel.state import Game, Seat
from simulate.games.quacks.kernel.vocabulary import Ask, EventKind


@inlined
def accepts(game: Game, seat: Seat, chip: int) -> bool:
    """Any chip's effect may be declined (Q19)."""
    return agrees(game, seat, Ask.USE_EFFECT, chip)


@inlined
def times_accepted(game: Game, seat: Seat, chip: int, offers: int) -> int:
    """For an effect that pays a plain amount, which may then be multiplied out with no branch to mispredict."""
    if always_accepts(game.engine, seat.index, Ask.USE_EFFECT):
        return offers
    times = 0
    for _ in range(offers):
        times += accepts(game, seat, chip)
    return times


@story_only
def tell(game: Game, seat: Seat, kind: EventKind, first: int = 0, second: int = 0) -> None:
    announce(game, seat.index, kind, first, second, game.table.cause)


@kernel
def show_players(game: Game) -> None:
    if game.rules.is_watched:
        for seat in game.seats:
            show_player(game, seat)


@kernel
def show_player(game: Game, seat: Seat) -> None:
    if game.rules.is_watched:
        shown, pot = game.table.players[seat.index], seat.pot
        shown.position, shown.white_total, shown.exploded = pot.position, pot.white_total, pot.exploded
        shown.score, shown.rubies, shown.droplet, shown.flask = seat.score, seat.rubies, seat.droplet, seat.flask
        shown.pennies, shown.patient, shown.essence = seat.pennies, seat.patient, seat.essence
        shown.brewing, shown.counts, shown.owned = game.brewing >> seat.index & 1 == 1, pot.counts, seat.owned


@inlined
def scoring_rats(rules: Rules, seat: Seat) -> int:
    """Those that a reward per rat pays for (Q103, OP8)."""
    return seat.rats if rules.bonus_rats_score else seat.tails
