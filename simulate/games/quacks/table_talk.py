"""What passes between the kernel and the players: questions, the story, and what rivals are shown."""

from simulate.engine.choices import always_accepts, choose, confirm
from simulate.engine.primitives import inlined, kernel, story_only
from simulate.engine.rows import note
from simulate.games.quacks.state import Game, Seat
from simulate.games.quacks.vocabulary import Ask, Told


@inlined
def ask(game: Game, seat: Seat, decision: int, options: int, chip: int = 0) -> int:
    return choose(game.host, seat.index, decision, options, chip)


@inlined
def agrees(game: Game, seat: Seat, decision: int, chip: int = 0) -> bool:
    return confirm(game.host, seat.index, decision, chip)


@inlined
def accepts(game: Game, seat: Seat, chip: int) -> bool:
    """Any chip's effect may be declined (Q19)."""
    return agrees(game, seat, Ask.USE_EFFECT, chip)


@inlined
def times_accepted(game: Game, seat: Seat, chip: int, offers: int) -> int:
    """For an effect that pays a plain amount, which may then be multiplied out with no branch to mispredict."""
    if always_accepts(game.host, seat.index, Ask.USE_EFFECT):
        return offers
    times = 0
    for _ in range(offers):
        times += accepts(game, seat, chip)
    return times


@story_only
def tell(game: Game, seat: Seat, told: Told, first: int = 0, second: int = 0) -> None:
    note(game.host, told, seat.index, first, second, game.table.cause)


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
