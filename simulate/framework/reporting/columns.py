"""What the columns that games share mean. Each game's `reporting/columns.py` has the `MEANINGS` of its own."""

from collections.abc import Iterable

Meanings = dict[str, dict[str, str]]  # by table and column


def for_each(column: str, meaning: str, words: Iterable[object]) -> dict[str, str]:
    """A family of columns. Each word takes the place of {} in the name and in the meaning."""
    return {column.format(word): meaning.format(str(word).replace("_", " ")) for word in words}


SHARED_MEANINGS: Meanings = {
    "": {  # in any table
        "game": "The game's number, from 0.",
        "seat": "The seat, from 0. Seat 0 acts first, unless the game picks another.",
    },
    "games": {
        "outcome": "How the game ended.",
        "winner": "The seat that won; missing if none did.",
        "turns": "The turns of all players together.",
        "lead_changes": "Rounds that ended with another player alone in front than the last one who was.",
        "halfway_leader": "The seat that was last alone in front after half of the rounds; missing if none had been.",
    },
    "seats": {
        "strategy": "The bot that played the seat.",
        "won": "Whether the seat won, alone or with others.",
        "win_share": "Its share of the win. Joint winners split it, and a team's members each have the team's.",
        "rank": "Its final place, after tie-breaks. 1 is best, and equals share the better place.",
        "score": "Its final score.",
        "turn_position": "0 for the first player, 1 for the next to have a turn, and so on.",
        "team": "The team that the seat played in.",
        "faction": "The faction or character that the seat played as.",
    },
    "cards": {
        "card": "The card's id. A seat has a row for each card that it received, took or played.",
        "times_received": "How often the seat received the card.",
        "times_played": "How often the seat played the card.",
        "times_taken": "How often the seat took the card when it was on offer.",
    },
}
