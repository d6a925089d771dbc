"""An invented book and an invented card."""

from simulate.games.quacks.modding import Colour, Game, Moment, Outlook, Seat, appraises, book, card, gain_points


@book(Colour.BLUE, "echo", Moment.PLACED)
def echo(game: Game, seat: Seat, points: int) -> None:
    """Each blue after the round's first scores `points`."""
    if seat.pot.counts[Colour.BLUE] > 1:
        gain_points(game, seat, points)


@appraises(Colour.BLUE, "echo")
def echo_worth(outlook: Outlook, points: int) -> float:
    return points * (outlook.drawn(Colour.BLUE) - outlook.at_least(Colour.BLUE, 1))


@card("harvest", Moment.BREWED)
def harvest(game: Game, seat: Seat, points: int) -> None:
    """Each orange in the pot scores `points`."""
    gain_points(game, seat, points * seat.pot.counts[Colour.ORANGE])
