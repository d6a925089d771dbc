"""What several bots weigh."""

from simulate.games.catquest import Move, View, has, members, punch


def attack_or_pass(view: View) -> int:
    return Move.ATTACK if Move.ATTACK in view.options else Move.PASS


def support_options(view: View) -> int:
    """The attacks that its back cats could use now, a bit each."""
    able, found = view.friends & ~view.table.front & ~view.table.stuck, 0
    for option in members(view.hand.affordable):
        found |= has(able, view.cat_of(option).number) << option
    return found


def can_win_now(view: View) -> bool:
    if view.table.kills[view.seat] < view.rules.kills_to_win - 1 or Move.ATTACK not in view.options:
        return False
    hardest = 0
    for number in members(view.friends & view.table.front & ~view.table.stuck):
        hardest = max(hardest, punch(view, view.table.cats[number]))
    for number in members(view.enemies & view.table.front):  # noqa: SIM110  # generators do not compile
        if view.table.cats[number].hp <= hardest:
            return True
    return False
