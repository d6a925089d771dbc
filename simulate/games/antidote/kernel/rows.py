"""The rows that a game writes. docs/reference/antidote/columns.md explains each column."""

from simulate.engine.rows import Flag, GameRow, Maybe, SeatRow


class Summary(GameRow):
    winner: Maybe
    turns: int
    expired_count: int
    lead_changes: int
    halfway_leader: Maybe
    level10_met: Flag
    decks_emptied: int


class Tally(SeatRow):
    recipe: int
    shortest_tour: int
    breaths_left: int
    spent_move: int
    spent_fight: int
    spent_duel: int
    lost_cards: int
    gained: int
    spent_by_team: int
    expired_turn: Maybe
    expired_space: int
    ingredients_held: int
    turns: int
    steps: int
    fights: int
    retreats: int
    duels: int
    duels_won: int
    meddles_played: int
    meddles_cashed: int
    meddles_suffered: int
    bodies_looted: int
    loot_taken: int
    drops_won: int
