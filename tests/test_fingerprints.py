"""A hash of every row of a fixed run of each game. A refactoring or a speed-up must leave them all unchanged.

After a change of rules or bots that you mean, run `python -m tests.test_fingerprints`, which rewrites
fingerprints.json, and say why in the commit. Every parameter is spelt out, so a new default moves nothing.
"""

import hashlib
import json
from pathlib import Path

import pytest

import simulate

STORED = Path(__file__).with_name("fingerprints.json")
GAMES, SEED = 360, 2024
LINE_UPS = {
    "quacks": [
        "casual:nerve=0.3,blur=0.25,whim=0.6",
        "expectimax:coin=0.2,greed=1.15,droplet=1.0,ruby=1.2,effects=1.2,flask=3.0,patience=1.3,whim=12.0,doubt=2.0,"
        "daring=0,hoard=1",
        "odds:coin=0.2,greed=1.15,droplet=1.0,ruby=1.2,effects=1.2,flask=3.0,patience=1.3,whim=12.0,risk=0.3,"
        "catch_up=0.02",
        "random",
        "specialist:coin=0.2,greed=1.15,droplet=1.0,ruby=1.2,effects=1.2,flask=3.0,patience=1.3,whim=12.0,"
        "risk=0.3,catch_up=0.02,colour=blue,loyalty=3.0",
        "threshold:white=6",
    ],
    "antidote": [
        "bully:plans_ahead=true,loot_detour=0,chase_within=8,duel_above=6,retreat_from=11,drop_above=9999,"
        "meddle_within=999,reserve=-99,ambushes=false",
        "casual:plans_ahead=false,loot_detour=0,chase_within=0,duel_above=20,retreat_from=11,drop_above=9999,"
        "meddle_within=35,reserve=4,ambushes=true,whim=0.01,alertness=0.5",
        "racer:plans_ahead=true,loot_detour=0,chase_within=0,duel_above=20,retreat_from=11,drop_above=9999,"
        "meddle_within=35,reserve=4,ambushes=true",
        "random",
        "survivor:plans_ahead=true,loot_detour=0,chase_within=0,duel_above=9999,retreat_from=8,"
        "drop_above=9999,meddle_within=0,reserve=4,ambushes=true",
        "treasure_hunter:plans_ahead=true,loot_detour=10,chase_within=0,duel_above=20,retreat_from=9,"
        "drop_above=20,meddle_within=35,reserve=4,ambushes=true",
    ],
    "catquest": [
        "brawler",
        "evolver:danger=1.5,looks=5",
        "hexer:spite=1.2,looks=4",
        "kid:eagerness=0.8",
        "medic:danger=1.0",
        "random",
    ],
    "drunkquest": [
        "chugger:fight_limit=999,win_push=10,drinks_per_fee=999,helps_winners=true,thrift=0.0,malice=0.3,"
        "greed=1.5,steals=true,trades=false",
        "lightweight:fight_limit=6,win_push=10,drinks_per_fee=0,helps_winners=false,thrift=1.0,malice=0.0,"
        "greed=1.5,steals=false,trades=false",
        "merchant:fight_limit=12,win_push=10,drinks_per_fee=3,helps_winners=false,thrift=0.2,malice=0.0,"
        "greed=4.0,steals=false,trades=true",
        "party:fight_limit=15,win_push=10,drinks_per_fee=999,helps_winners=true,heroics=0.5",
        "random",
        "saboteur:fight_limit=12,win_push=10,drinks_per_fee=2,helps_winners=false,thrift=0.3,malice=1.0,"
        "greed=1.5,steals=false,trades=false",
    ],
}
RUNS = {
    "quacks": ("quacks", "base", 4),
    "quacks all_in": ("quacks", "all_in", 5),
    "antidote": ("antidote", "standard", 4),
    "catquest": ("catquest", "standard", 2),
    "drunkquest": ("drunkquest", "standard", 4),
    **{f"{game} learned": (game, None, None, ["learned"]) for game in LINE_UPS},
}


def plain(cell):
    return cell.partition(":")[0] if isinstance(cell, str) else float(cell)


def fingerprint(game, variant, players, bots=None):
    bots = bots or LINE_UPS[game]
    results = simulate.run(game, games=GAMES, seed=SEED, variant=variant, players=players, strategies=bots)
    assert set(results.seats.strategy) == set(bots)
    digest = hashlib.sha256()
    for table in (results.games, results.seats):
        # As plain values, so that neither a column's type nor the spelling of a bot's parameters counts.
        cells = {name: list(map(plain, column)) for name, column in table.items()}
        digest.update(json.dumps(cells, sort_keys=True).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", RUNS)
def test_the_games_come_out_as_they_did(name):
    advice = "if you meant to change play, run: python -m tests.test_fingerprints"
    assert fingerprint(*RUNS[name]) == json.loads(STORED.read_text())[name], advice


if __name__ == "__main__":
    STORED.write_text(json.dumps({name: fingerprint(*run) for name, run in RUNS.items()}, indent=2) + "\n")
