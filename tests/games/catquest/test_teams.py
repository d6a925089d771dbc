"""Where a team comes from, and which teams and card tables are refused."""

import json
from itertools import permutations
from pathlib import Path

import pytest

import simulate
from simulate.engine.run.loop import open_game
from simulate.games.catquest import NO_CARD
from simulate.games.catquest.kernel import dealing
from simulate.games.catquest.kernel.vocabulary import Origin
from simulate.games.catquest.setup.teams import POSITIONS
from simulate.planning.plans import make_rules
from simulate.testing.rows import write_table
from tests.sampling import chance

NAMED = ("collector", "hexes", "starter", "strikers", "wall")
SIX = ["tiger", "boulder", "lynx", "ember", "clover", "frost"]
TIGER = ["tiger_2", "tiger_3", "tiger_4", "tiger_rainbow"]
CAT_COLUMNS = [f"cat_{number}" for number in range(1, 7)]


def write_team(path="mine.toml", cats=SIX, top=None, **first):
    """`top` holds the team's own keys, and `first` those of its front left cat."""
    tables = {position: {"cat": cat} for position, cat in zip((*POSITIONS, "bench"), cats, strict=False)}
    tables["front_left"] |= first
    lines = [f"{key} = {json.dumps(value)}" for key, value in (top or {}).items()]
    for position, keys in tables.items():
        lines += [f"[{position}]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def play(*teams, games=20, **options):
    bots = [f"brawler:team={team}" if team else "brawler" for team in teams]
    return simulate.run("catquest", games=games, strategies=bots, jobs=1, **options)


def line_ups(seats):
    return [tuple(row) for row in seats[CAT_COLUMNS].itertuples(index=False)]


def brought(seats):
    return set(zip(seats.upgrades_brought, seats.items_brought, strict=True))


def refusal(cli, *arguments):
    done = cli("run", "catquest", "-n", 2, "--out", "x", *arguments)
    assert (done.status, Path("x").exists()) == (2, False)
    return " ".join(done.err.split())


def test_c1_a_team_file_is_played_as_written(tmp_path):
    keys = {"cat": "tiger_1", "upgrades": TIGER[:2], "items": ["sword", "jumper"], "weapon_replaces": "claw_1"}
    seats = play(write_team(tmp_path / "mine.toml", top={"supply": ["ninth_life"]}, **keys)).seats
    assert (set(line_ups(seats)), brought(seats)) == ({tuple(SIX)}, {(2, 3)})


def test_a_team_file_may_repeat_cats_and_items_up_to_the_limit(tmp_path):
    seats = play(write_team(tmp_path / "mine.toml", ["tiger"] * 6, {"supply": ["salmon"] * 6})).seats
    assert (set(line_ups(seats)), brought(seats)) == ({("tiger",) * 6}, {(0, 6)})


def test_a_named_team_is_ours_or_a_file_in_the_teams_folder_of_the_rules(tmp_path):
    write_team(tmp_path / "teams" / "mine.toml")
    (tmp_path / "game.toml").write_text("max_turns = 400\n", encoding="utf-8")
    seats = play("starter", "mine", rules=tmp_path, fixed_seats=True).seats
    assert set(line_ups(seats.query("seat == 0"))) == {("tabby", "boulder", "tiger", "ember", "clover", "frost")}
    assert set(line_ups(seats.query("seat == 1"))) == {tuple(SIX)}


def test_a_rules_folder_may_hold_nothing_but_teams(tmp_path):
    write_team(tmp_path / "teams" / "mine.toml")
    assert set(line_ups(play("mine", rules=tmp_path).seats)) == {tuple(SIX)}


@pytest.mark.parametrize(("team", "settings"), [("random", {}), (None, {"teams": "random"})])
def test_a_random_team_has_six_different_families_each_as_likely(team, settings):
    teams = line_ups(play(team, games=2000, set=settings).seats)
    assert {len(set(team)) for team in teams} == {6}
    for family in SIX:
        assert sum(team[0] == family for team in teams) / len(teams) == chance(1 / 12, len(teams))
        assert sum(family in team for team in teams) / len(teams) == chance(1 / 2, len(teams))


@pytest.mark.parametrize(
    ("settings", "items"), [({}, 6), ({"item_limit": 0}, 0), ({"item_limit": 2}, 2), ({"item_limit": 60}, 15)]
)
def test_c3_a_random_team_brings_item_limit_items_and_at_most_one_of_each(settings, items):
    assert set(play("random", set=settings).seats.items_brought) == {items}


@pytest.mark.parametrize("max_level", [1, 2, 3, 4])
def test_c25_c29_a_random_team_brings_every_upgrade_that_max_level_allows(max_level):
    tops = {"tiger": 4, "tabby": 4, "ember": 3, "boulder": 3, "spark": 3, "calico": 3}
    rainbows = {family for family in ("tiger", "tabby", "ember") if tops[family] <= max_level}
    seats = play("random", set={"max_level": max_level}).seats
    allowed = [
        sum(min(tops.get(cat, 2), max_level) - 1 + (cat in rainbows) for cat in team) for team in line_ups(seats)
    ]
    assert list(seats.upgrades_brought) == allowed


def test_build_is_the_default_and_overrides_the_setting():
    built, plain = play("build", set={"teams": "random"}).seats, play(None).seats
    assert line_ups(built) == line_ups(plain)
    assert len(set(line_ups(built))) > 1
    assert ({len(set(team)) for team in line_ups(built)}, set(built.upgrades_brought)) == ({6}, {0})


def test_c3_a_built_team_is_what_its_bot_picks_and_stays_secret_until_both_are_chosen(duel):
    played, seen = duel(), []
    families = list(played.rules.collection.families)
    played.game.teams[0].origin = played.game.teams[1].origin = Origin.BUILD
    played.answers(0, "draft_cat", *map(families.index, SIX)).answers(0, "bring_upgrade", 1, 0)
    played.answers(0, "draft_item", "vest", "snack", NO_CARD).answers(0, "draft_bearer", 2, 6)
    played.answers(1, "draft_cat", lambda view: seen.extend(cat.card for cat in view.table.cats) or 0)
    open_game(played.game.engine, 0)
    dealing.setup(played.game)
    assert [played.card(cat) for cat in range(6)] == [f"{family}_1" for family in SIX]
    assert (played.items(2), played.supply(0), played.tallies[0].upgrades_brought) == (["vest"], ["snack"], 1)
    assert seen == [NO_CARD] * 12


def test_all_plays_every_named_team_against_every_other_from_both_seats(cli):
    summary = cli("run", "catquest", "-n", 400, "-s", "brawler:team=all", "--out", "x", "--json").json
    names = [row["name"] for row in summary["strategies"]]
    assert sorted(team for name in names for team in NAMED if team in name) == list(NAMED)
    seats = simulate.load("x").seats
    seats["rival"] = seats.strategy.to_numpy().reshape(-1, 2)[:, ::-1].ravel()
    seats["share"] = seats.won / seats.groupby("game").won.transform("sum").clip(lower=1)
    assert seats.query("seat == 0").groupby(["strategy", "rival"], observed=True).size().to_dict() == dict.fromkeys(
        permutations(names, 2), 20
    )
    table = {(row["name"], row["against"]): row["win_rate"] for row in summary["head_to_head"]}
    assert table == pytest.approx(seats.groupby(["strategy", "rival"], observed=True).share.mean().to_dict())


def test_all_prints_the_head_to_head_table_with_the_teams_of_the_rules(cli):
    assert cli("rules", "catquest", "--out", "box").status == 0
    write_team("box/teams/mine.toml")
    done = cli("run", "catquest", "-n", 60, "-s", "brawler:team=all", "--rules", "box")
    table = done.out.partition("Win rate against")[2]
    assert (done.status, [team for team in (*NAMED, "mine") if team not in table]) == (0, [])


@pytest.mark.parametrize(("first_player", "starts"), [("coin", 10), ("seat_0", 20)])
def test_c4_first_player_says_how_often_the_first_strategy_starts(first_player, starts):
    seats = play("starter", "wall", set={"first_player": first_player}).seats
    assert sum("starter" in name for name in seats.query("seat == 0").strategy) == starts


def test_c33_the_stake_is_recorded_and_changes_nothing_in_play(tmp_path):
    stakes = [write_team(tmp_path / f"{stake}.toml", top={"stake": stake}) for stake in (2, 3)]
    staked, friendly = play(*stakes).games, play(write_team(tmp_path / "none.toml")).games
    assert (set(staked.stake), set(friendly.stake)) == ({5}, {0})
    assert staked.drop(columns="stake").equals(friendly.drop(columns="stake"))


def test_a_stored_run_replays_after_its_team_file_is_deleted(cli):
    write_team(items=["sword"], weapon_replaces="claw_1", upgrades=TIGER)
    assert cli("run", "catquest", "-n", 4, "-s", "brawler:team=mine.toml", "-s", "brawler", "--out", "x").status == 0
    before = cli("replay", "x", 3)
    Path("mine.toml").unlink()
    assert (cli("replay", "x", 3).out, before.status) == (before.out, 0)
    assert "This matches the stored game." in before.out
    assert "In hand: Rainbow Tiger." in before.out


ARMED = {"items": ["sword", "bin_lid"], "weapon_replaces": "claw_1"}
ILLEGAL = [
    ({"cats": SIX[:5]}, "a team has 6 cats, and this has 5: there is none at back_right"),
    ({"cats": [*SIX, "tabby"]}, "A team has 6 cats."),
    ({"cat": "tigre"}, 'line 2: front_left.cat: unknown cat "tigre". Did you mean "tiger"?'),
    ({"cat": "tiger_2"}, 'line 2: front_left.cat: "tiger_2" is no level 1 cat'),
    ({"cat": "tiger_rainbow"}, '"tiger_rainbow" is no level 1 cat'),
    ({"upgrade": ["tiger_2"]}, 'line 3: unknown key "front_left.upgrade"'),
    ({"upgrades": ["tiger_9"]}, 'line 3: front_left.upgrades: unknown cat "tiger_9"'),
    ({"upgrades": ["tiger_3"]}, 'line 3: front_left.upgrades: the upgrade "tiger_3" needs its lower level, "tiger_2"'),
    ({"upgrades": ["tiger_2", "tiger_rainbow"]}, '"tiger_rainbow" needs its lower level, "tiger_4"'),
    ({"upgrades": ["lynx_2"]}, '"lynx_2" is of the family "lynx", not "tiger"'),
    ({"upgrades": ["tiger_2", "tiger_2"]}, '"tiger_2" is there twice'),
    ({"items": ["swrod"]}, 'line 3: front_left.items: unknown item "swrod". Did you mean "sword"?'),
    ({"items": ["sword", "hammer"], "weapon_replaces": "claw_1"}, 'one weapon, and this has two: "sword" and "hammer"'),
    ({"items": ["bin_lid", "cushion"], "shield_replaces": "claw_1"}, "a cat holds one shield, and this has two"),
    ({"items": ["salmon", "cream"]}, "a cat holds one food, and this has two"),
    ({"items": ["jumper", "raincoat"]}, "a cat holds one armor, and this has two"),
    ({"items": ["ninth_life"]}, '"ninth_life" cannot be attached to a cat; put it in the supply'),
    ({"items": ["sword"]}, "say which attack the weapon replaces, as weapon_replaces: one of claw_1, maul_1"),
    (ARMED, "say which attack the shield replaces"),
    ({**ARMED, "shield_replaces": "claw_1"}, "the weapon and the shield must replace different attacks"),
    ({"items": ["sword"], "weapon_replaces": "nip_1"}, 'unknown attack of tiger_1 "nip_1"'),
    ({"weapon_replaces": "claw_1"}, "line 3: front_left.weapon_replaces: this cat has no weapon"),
    ({"shield_replaces": "claw_1"}, "this cat has no shield"),
    ({"top": {"supply": ["elixir"]}}, 'line 1: supply: unknown item "elixir"'),
    ({"top": {"supply": ["salmon"] * 6}, "items": ["jumper"]}, "the team brings 7 items, and item_limit is 6"),
    ({"top": {"stake": 21}}, "from 0 to 20"),
]


@pytest.mark.parametrize(("keys", "cause"), ILLEGAL)
def test_an_illegal_team_is_refused_with_its_file_and_cause(cli, keys, cause):
    message = refusal(cli, "-s", f"brawler:team={write_team(**keys)}")
    assert "mine.toml" in message
    assert cause in message


@pytest.mark.parametrize(
    ("keys", "settings", "cause"),
    [
        ({"upgrades": TIGER[:2]}, ["max_level=2"], '"tiger_3" is above max_level, which is 2'),
        ({"upgrades": TIGER[3:]}, ["max_level=3", "rainbow_from=any_level"], '"tiger_rainbow" is above max_level'),
        ({"items": ["salmon"]}, ["item_limit=0"], "item_limit is 0"),
        ({"items": ["chain_collar"]}, ["cats.tiger_1.energy=2"], '"chain_collar" costs 3 energy, and "tiger_1" has 2'),
    ],
)
def test_a_team_that_the_settings_make_illegal_is_refused(cli, keys, settings, cause):
    assert cause in refusal(cli, "-s", f"brawler:team={write_team(**keys)}", *(f"--set={line}" for line in settings))


def test_c29_with_any_level_a_rainbow_rare_may_be_brought_alone(tmp_path):
    team = write_team(tmp_path / "mine.toml", upgrades=["tiger_rainbow"])
    assert brought(play(team, set={"rainbow_from": "any_level"}).seats) == {(1, 0)}


@pytest.mark.parametrize(
    ("team", "cause"),
    [
        ("strikres", 'unknown team "strikres". Did you mean "strikers"?'),
        ("gone.toml", "gone.toml"),
        ("bad.toml", "line 1"),
    ],
)
def test_a_team_that_cannot_be_read_is_refused(cli, team, cause):
    Path("bad.toml").write_text("[front_left\n", encoding="utf-8")
    assert cause in refusal(cli, "-s", f"brawler:team={team}")


@pytest.mark.parametrize(
    ("second", "column", "cause"),
    [
        ({"level": 3}, "level", 'there is a gap in the family "moggy": it has no level 2 card'),
        ({"family": "stray"}, "level", 'there is a gap in the family "stray": it has no level 1 card'),
        (
            {"family": "stray", "rainbow": "yes"},
            "level",
            'there is a gap in the family "stray": it has no level 1 card',
        ),
        ({"level": 1}, "level", 'the family "moggy" already has a level 1 card'),
        ({"level": 5}, "level", "only a rainbow rare is above level 4"),
        ({"attacks": "claw_1 mual_1"}, "attacks", 'unknown attack "mual_1". Did you mean "maul_1"?'),
    ],
)
def test_a_faulty_cat_is_refused_with_its_file_row_and_column(cli, second, column, cause):
    first = {"id": "moggy_1", "family": "moggy", "level": 1, "hp": 60, "energy": 6, "attacks": "claw_1"}
    write_table(Path("cats_additions.csv"), [first, first | {"id": "moggy_2", "level": 2} | second])
    assert f'cats_additions.csv, row 3, column "{column}": {cause}' in refusal(cli, "--rules", "cats_additions.csv")


def test_a_weapon_with_an_unknown_attack_is_refused_with_its_file_row_and_column(cli):
    write_table(Path("items_additions.csv"), [{"id": "club", "kind": "weapon", "attack": "bonk"}])
    message = refusal(cli, "--rules", "items_additions.csv")
    assert 'items_additions.csv, row 2, column "attack": unknown attack "bonk"' in message


def test_a_name_with_a_space_is_one_item_in_a_list():
    rules = make_rules("catquest", None, None, {"cats.tiger_1.attacks": "Claw 1, Raise Shield"})
    assert rules.cards["cats"][0]["attacks"] == ("claw_1", "raise_shield")
    team = {**rules.read_loadout("starter"), "front_left.items": ["Chain Collar"]}
    assert rules.read_loadout(team)["front_left.items"] == ["chain_collar"]


def test_replacing_the_attacks_alone_says_why_our_other_tables_no_longer_fit(tmp_path):
    (tmp_path / "attacks.csv").write_text("id,cost,damage\njab,1,20\n")
    with pytest.raises(simulate.InputError, match=r"Our items need our attacks: .* supply items.csv too"):
        make_rules("catquest", None, tmp_path, None)
