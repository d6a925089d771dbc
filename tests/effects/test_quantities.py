"""Each quantity of each game, in a scene in which its value is plain."""

import re

import pytest

from simulate.games.antidote.effects import verb as antidote_words
from simulate.games.catquest.effects import verb as catquest_words
from simulate.games.drunkquest.effects import verb as drunkquest_words
from tests.effects.made_up import attack, meets_a_wolf
from tests.games.catquest.props import STATUSES

DRUNKQUEST = """
    self.spare_levels==3
    self.level==4 left.level==6 self.place==2 left.place==1 right.place==4 left.first==1 self.first==0
    right.last==1 self.last==0 self.drinks==6 left.drinks==0 self.about_to_drink==9 left.about_to_drink==0
    self.cards==6 self.permanents==2 left.permanents==2 self.weapon==1 self.helmet==0 self.ring==0 self.shoes==1
    left.weapon==0 left.helmet==1 left.ring==1 left.shoes==0 self.hero==mage left.hero!=mage
    left.realm==hop_fields self.realm!=hop_fields self.kills==1 left.kills==0 left.runs==1 self.runs==0
    self.holds_monster==1 left.holds_monster==0 self.is_helper==0 right.own_turn==1 self.own_turn==0
    players==4 turn==3 discards==2 chain==0 monster.drinks==9 monster.treasures==3 monster.levels==2 monster.count==1
    monster.id==ogre monster.id!=plain monster.boss==0 monster.moved==1
    self.counters==0 left.passes==4 self.seats_away==0 right.seats_away==3
"""
ANTIDOTE = """
    self.breaths==37 left.breaths==30 self.ingredients==1 self.missing==3 left.ingredients==4 left.missing==0
    self.meddling==2 left.meddling==0 self.loot==3 self.drops==1 self.cards==6 left.place==1 self.place==2
    right.place==3 left.first==1 self.first==0 right.last==1 self.last==0 left.to_go==2 left.from_hut==2
    left.from_rival==3 left.in_town==1 self.in_town==0 self.space==red left.space==path self.has_boat==1
    left.has_boat==0 self.roll==9 right.fights==1 left.fights==0 left.duels_won==1 self.own_turn==1 left.own_turn==0
    players==3 expired==1 turn==3 discards==1 monster.level==6 monster.rolls==2 monster.id==grey_wolf
    monster.id!=bog_toad left.lost_breaths==20 self.total==9 right.kills==1 left.kills==0 self.counters==0
"""
CATQUEST = """
    self.hp==45 self.max_hp==90 self.lost_hp==45 self.hp_percent==50 target.hp==35 self.energy==8 self.level==1
    self.family==hero target.family!=hero self.front==1 self.has_eaten==1 target.has_eaten==0 self.items==1
    target.items==2 self.weapon==0 target.weapon==1 self.shield==0 target.shield==1 self.armor==1 target.armor==0
    self.statuses==0 self.kills==1 target.kills==0 self.allies==3 self.dead_allies==2 self.enemies==5
    self.dead_enemies==1 self.neighbours==2 turn==3 attack.damage==20 attack.cost==1 attack.dealt==25
    self.counters==0
"""
FLAGS = dict(
    zip(STATUSES, ["burning", "poisoned", "confused", "paralysed", "frozen", "asleep", "enchanting"], strict=True)
)


def by_fives(conditions):
    """A card has room for that many, which saves on scenes."""
    words = conditions.split()
    return pytest.mark.parametrize("conditions", [words[n : n + 5] for n in range(0, len(words), 5)], ids=" ".join)


def probe(effect, conditions):
    """Each condition that holds adds its own bit to the effect's amount."""
    return "; ".join(f"{effect.format(1 << place)} if={each}" for place, each in enumerate(conditions))


def that_held(conditions, total):
    return [each for place, each in enumerate(conditions) if total >> place & 1]


def named_in(conditions):
    return {re.sub(r"^(self|left|right|target)\.|[=!]=.*", "", condition) for condition in conditions.split()}


def test_every_quantity_is_looked_at():
    assert named_in(DRUNKQUEST) == set(drunkquest_words.quantities)
    assert named_in(ANTIDOTE) == set(antidote_words.quantities)
    assert named_in(CATQUEST) | set(FLAGS.values()) == set(catquest_words.quantities)


@by_fives(DRUNKQUEST)
def test_in_drunkquest(scene, conditions):
    """Seat 0 has beaten a monster, seat 1 has run from one, and seat 0 is about to drink for seat 3's ogre."""
    slots = [{"id": slot, "kind": "permanent", "slot": slot} for slot in ("weapon", "helmet", "ring", "shoes")]
    ogre = {"id": "ogre", "drinks": 8, "treasures": 3, "levels": 2}
    realm = {"id": "probe", "effects": probe("on_drink: right drink {}", conditions)}
    table = scene("drunkquest", players=4, set={"win_level": 20}, treasures=slots, monsters=[ogre], realms=[realm])
    table.at_levels(3, 6, 4, 2).turn().runs(1).turn(6).hero(0, "mage").hero(1, "thief").reveals("ogre")
    table.has_laid(0, "weapon", "shoes", "probe").has_laid(1, "helmet", "ring", "hop_fields")
    assert that_held(conditions, table.moves(2, 0).slots(2, "splash").turn(seat=3).drinks[3]) == conditions


def test_in_drunkquest_a_helper_a_boss_and_a_chain(scene):
    trick = {"id": "trick", "kind": "instant", "effects": "self draw 1 if=monster.boss if=chain==1"}
    boss = {"id": "boss", "drinks": 1, "treasures": 0, "boss": "yes"}
    table = scene("drunkquest", treasures=[trick], monsters=[boss]).reveals("boss").draws("splash")
    assert "splash" in table.plays(1, "trick").turn().hand(1)
    table = scene("drunkquest", realms=[{"id": "probe", "effects": "on_fight: left drink 1 if=self.is_helper"}])
    table.has_laid(1, "probe").answers(0, "request_help", 2).answers(1, "offer_share", 2)
    assert table.turn().drinks == [4, 2, 1]


@by_fives(ANTIDOTE)
def test_in_antidote(scene, conditions):
    """Seat 1 has won a duel and played a card, seat 2 has fought, and seat 0 rolls a 9 at its second try at a wolf."""
    card = {"id": "probe", "uses": 0, "effects": probe("battle_roll: right breaths -{} if=monster.rolls>1", conditions)}
    table = scene("antidote", players=4, loot=[card]).expired(3).at(1, "n2", 31).carries(1, 0, 1, 2)
    table.holds(1, "coughing_fit").plays(1, "coughing_fit").answers(1, "pick_rival", 0).breathes(0, 44)
    table.at(2, "n2").carries(2, 3).answers(1, "duel", 2).turn(8, 3, 1, seat=1)
    table.at(2, "r14").walks(2, "r15").turn(1, 5).at(2, "s1", 50).needs(2, *range(10)).breathes(1, 30)
    table.carries(0, 0).holds(0, "coughing_fit", "coughing_fit", "wyvern_wing")
    meets_a_wolf(table.holds(0, "probe", "my_kingdom_for_a_boat", "walking_staff")).turn(1, 2, 9)
    assert that_held(conditions, 50 - table.breaths[2]) == conditions


@by_fives(CATQUEST)
def test_in_catquest(scene, conditions):
    """Cat 0 has eaten and killed, and now hits cat 7 for 20 and 5 more."""
    abilities = f"passive: self damage_bonus 5; {probe('on_hit: enemy_back damage {}', conditions)}"
    cats = [
        {"id": "hero", "hp": 90, "energy": 10, "attacks": "jab", "abilities": abilities},
        {"id": "knight", "hp": 60, "energy": 10, "attacks": "jab claw_1"},
    ]
    items = [{"id": kind, "kind": kind} for kind in ("food", "armor", "shield")]
    items.append({"id": "weapon", "kind": "weapon", "attack": "claw_2"})
    armed = {"cat": "knight", "items": ["weapon", "shield"], "weapon_replaces": "jab", "shield_replaces": "claw_1"}
    table = scene("catquest", cats=cats, items=items, teams={0: {"cat": "hero", "items": ["food", "armor"]}, 7: armed})
    table.loses(4, 5).eat(0).has(6, hp=1).attack(0, "jab", 6, 1).has(11, hp=60).has(0, hp=45)
    assert that_held(conditions, 60 - table.attack(0, "jab", 7, 1).hp(11)[0]) == conditions


@pytest.mark.parametrize(("status", "flag"), FLAGS.items())
def test_in_catquest_each_status_has_its_flag(scene, status, flag):
    table = attack(scene, f"on_use: enemy_back damage 1 if=each.{flag}; enemy_back damage 2 per=each.statuses")
    table.suffers(9, status).suffers(10, "poison" if status == "burning" else "burning").attack(0, "trick", 6, 1)
    halves = status in ("freezing", "enchanting")  # and 1 is rounded up
    assert table.hp(9, 10, 11) == [60 - 1 - (1 if halves else 2), 60 - 2, 60]
