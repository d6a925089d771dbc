"""A user's game's settings, cards, zones and sides as the numbers in `g`."""

from collections.abc import Sequence
from typing import Any, get_args

from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.meanings import CARDS, SEATS, kind_named_by
from simulate.engine.primitives import wrap
from simulate.engine.sources import compiled_hash
from simulate.engine.state import MOST_SEATS
from simulate.engine.tables import words
from simulate.framework.effect_packing import EffectPacker
from simulate.framework.packing import bits
from simulate.framework.rough_worths import typical_clauses
from simulate.kit.columns import make_blank
from simulate.kit.game import Game
from simulate.kit.kernel import effects
from simulate.kit.kernel.components import EVERYBODY, CardData, EffectGame, Target
from simulate.kit.kernel.fields import MOST_CARDS, CardId, CardToPlay, CardToTake
from simulate.kit.sheets import is_enum
from simulate.rules.card_tables import Row
from simulate.rules.effect_clauses import Clause, Effects
from simulate.rules.settings import Settings

Numbered = Sequence[tuple[int, Row]]  # the cards from number 1, each with its sheet


class Linked(Unit):
    """Keeps alive the records that `g` points to."""

    cached_as = "data"

    def __init__(self) -> None:
        self.records: list[Any] = []

    def new(self, state: Any, field: str, record: Any = None) -> Any:
        self.records.append(get_args(state._hints_[field])[0]() if record is None else record)
        setattr(state, field, self.records[-1])
        return self.records[-1]


def pack_settings(record: Any, game: Game, settings: Settings, seat: int | None = None) -> Any:
    for key, param in game.settings.items():
        value = settings[key] if seat is None else settings.by_seat(key, MOST_SEATS)[seat]
        setattr(record, key, param.encode(value))
    return record


def pack_table(state: Any, game: Game, settings: Settings, linked: Linked) -> None:
    state._settings = pack_settings(state.rules, game, settings)
    for seat, record in enumerate(linked.new(state, "seat_rules") if game.per_seat else ()):
        pack_settings(record, game, settings, seat)
    for row in (*state._blank_tallies, state._blank_tally):
        make_blank(row)
    state._decisions, state._endings, state._sheets = len(game.decisions), len(game.endings), len(game.sheets)
    state._takes, state._plays = (
        wrap(bits(each.ask for each in game.decisions if each.answers is kind)) for kind in (CardToTake, CardToPlay)
    )
    state._names_cards, state._names_seats = (
        wrap(bits(each.ask for each in game.decisions if kind_named_by(each.answers) == kind))
        for kind in (CARDS, SEATS)
    )
    state._public = wrap(bits(game.public_decisions))
    for number, rules in enumerate(game.zone_list):
        zone = state._zones[number]
        zone.owner, zone.seen_by, zone.refilled_from = rules.owner, rules.seen_by, rules.refilled_from
    if teams := game.team_rules:
        state._sides.always_shown_to = 0 if teams.is_hidden else EVERYBODY
        state._sides.know_each_other = bits(teams.know_each_other)


def pack_cards(state: Any, game: Game, cards: Numbered, handed_to: Sequence[int | None], linked: Linked) -> CardData:
    data: CardData = linked.new(state, "_cards")
    data.kinds, data.is_cooperative = len(cards) + 1 if game.sheets else MOST_CARDS, bool(game.has_won)
    records, numbers = linked.new(state, "cards") if game.sheets else [], {r.id: n for n, (_, r) in enumerate(cards, 1)}
    for number, (sheet, row) in enumerate(cards, 1):
        facts, zone = data.cards[number], handed_to[sheet]
        facts.sheet, facts.copies, facts.handed_to = sheet, row.copies, zone or 0
        facts.is_handed = game.sheets[sheet].handed_to is not None
        facts.is_dealt = zone is not None and not facts.is_handed
        data.sheets[sheet].append(number)
        for column in game.sheets[sheet].columns:
            kind, value = game.card_record._hints_[column], row[column]
            if is_enum(kind):
                value = next(member for member, word in words(kind).items() if word == value)
            value = numbers.get(value, 0) if kind == CardId else value
            setattr(records[number], column, len(value.statements) if isinstance(value, Effects) else value)
    return data


def worth_of(clause: Clause) -> float:
    return float(clause.usage.traits.worth(clause.amount or 0))


def pack_effects(data: CardData, game: Game, cards: Numbered, packer: EffectPacker, build: Build) -> Unit:
    moments, modifiers = game.vocabulary.moments, game.vocabulary.modifiers
    for number, (_, row) in enumerate(cards, 1):
        facts = data.cards[number]
        for statement in (s for cell in row.values.values() if isinstance(cell, Effects) for s in cell.statements):
            effect, parts = packer.add(facts.effects, number, statement, worth_of)
            effect.moment = moments.index(statement.first.trigger)
            facts.moments |= 1 << effect.moment
            for part, clause in parts:
                part.moment = moments.index(clause.trigger)
                part.modifiers = 1 << modifiers.index(clause.verb) if clause.verb in modifiers else 0
                effect.modifiers |= part.modifiers
            for clause in typical_clauses(statement, packer.language, worth_of, lambda clause: 1.0):
                worth = effects.own_worth(Target[clause.target.upper()], worth_of(clause), data.is_cooperative)
                facts.worth += clause.share * worth
                if clause.verb in game.named_words:
                    amount = 1 if clause.amount is None else clause.amount
                    facts.amounts[game.named_words.index(clause.verb)] += clause.share * amount
    record = Pointer(EffectGame, True)
    exports = [Export(effects.fire, (record, int, int, int), 4, None)]
    exports.append(Export(effects.add_passives, (record, int, int, int, int), 5, int))
    unit = build.unit("the triggers of own games", exports, compiled_hash(effects.__name__))
    data.entries.fire, data.entries.add_passives = unit.addresses
    data.entries.pick_player = next(each.ask for each in game.decisions if each.name == "pick_player")
    return unit
