"""Every setting, with its range and meaning."""

from simulate.engine.tables import words
from simulate.framework.definition import settings_in
from simulate.games.antidote.kernel.components import INGREDIENTS
from simulate.games.antidote.kernel.vocabulary import Variant
from simulate.rules.kinds import ListOf, OneOf, Switch, Whole, WholeOr

VARIANTS = tuple(words(Variant).values())
BREATHS = Whole(1, 9999)

SCHEMA = settings_in(
    "game",
    variant=(OneOf(VARIANTS), "The standard game, or one of the variants in rules A23 to A29."),
    start_breaths=(BREATHS, "Each player's breaths at the start."),
    max_breaths=(WholeOr(1, 9999, "start"), 'The cap on breaths; "start" follows start_breaths.'),
    coop_breaths=(BREATHS, "The team's breaths in the cooperative variant."),
    recipe_size=(Whole(1, INGREDIENTS), "The number of ingredients in a recipe."),
    meddling_hand=(ListOf(Whole(0, 40), 5, 5), "Meddling cards dealt to each of 2, 3, 4, 5 and 6 players."),
    cash_breaths=(Whole(0, 999), "The breaths that a player gains by cashing a Meddling card."),
    duel_penalty=(Whole(0, 999), "The breaths that a challenger loses with a duel."),
    max_turns=(Whole(1, 100_000), "After this many turns, of all players together, the game is a timeout."),
    movement=(OneOf(("up_to", "exact")), "Whether a move may stop short of the roll."),
    collect_on=(
        OneOf(("enter", "end_of_move")),
        "When ingredients, Loot and the hut count: on entering, or at a move's end.",
    ),
    last_breath=(OneOf(("expire_first", "roll_counts")), "Whether the roll that spends the last breath counts."),
    duel_roll_cost=(OneOf(("both", "challenger", "none")), "Who pays a breath for a duel's roll."),
    duel_repeat=(Switch(), "Whether a winning challenger may duel the same rival again in that turn."),
    retreat_monster=(OneOf(("stays_face_up", "to_bottom")), "What becomes of a monster after a retreat."),
    boss_deal=(OneOf(("buried", "on_top", "uniform")), "Where the deal puts the level 10 monsters."),
    body_loot=(OneOf(("one", "all")), "How many items one looting of a body takes."),
    worsens_pick=(OneOf(("chosen", "random")), "How the ingredient that a card adds to a recipe is picked."),
    debris_turns=(Whole(0, 1000), "How long the debris lasts, in turns of the player who placed it."),
    coop_idle=(OneOf(("must_roll", "may_pass")), "Whether a cooperative player with nothing to do must roll."),
    world_needs_hut=(Switch(), "Whether around_the_world ends at the hut."),
    flip_recipe=(OneOf(("owner_sees", "blind")), "Whether a flip_flop player sees their own recipe."),
)
ONLY_WITH = {
    "coop_breaths": ("variant", "cooperative"),
    "coop_idle": ("variant", "cooperative"),
    "world_needs_hut": ("variant", "around_the_world"),
    "flip_recipe": ("variant", "flip_flop"),
}
