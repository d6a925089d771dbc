"""Write validated settings into the record that the kernel reads."""

from collections.abc import Iterable, Mapping
from typing import Any

from simulate.engine.jit.effects import amount_names
from simulate.engine.jit.exports import Export
from simulate.engine.records import Stack
from simulate.framework.packing import copy_by_seat
from simulate.games.quacks.effects.catalogue import Behaviour
from simulate.games.quacks.effects.reward_text import parse_reward
from simulate.games.quacks.kernel.bot_helpers import code_of
from simulate.games.quacks.kernel.chips import COLOURED, Chip, Colour, colour_name, value_of
from simulate.games.quacks.kernel.components import NO_EFFECT, Chart, Effect, Hook, Rules
from simulate.games.quacks.kernel.outlook import WHOLE_OUTLOOK
from simulate.games.quacks.kernel.vocabulary import Patient
from simulate.games.quacks.setup.selection import ADDED_RULES, Selection
from simulate.games.quacks.setup.settings import price_key
from simulate.games.quacks.setup.validation import by_chip, chip_counts
from simulate.rules.settings import Settings

SAME_NAME = ("rounds", "white_limit", "extra_white_round", "starting_rubies", "coins_per_point", "test_tubes")


def pack_numbers(rules: Rules, settings: Settings) -> None:
    for name in SAME_NAME:
        setattr(rules, name, settings[name])
    copy_by_seat(rules, settings)
    for key in settings:
        group, _, name = key.partition(".")
        if group in ("rulings", "summary") and name in Rules._hints_:
            setattr(rules, name, settings[key])
    rules.has_bowl = settings["parts.overflow_bowl"]
    rules.droplet_price, rules.flask_price = settings["ruby_prices.droplet"], settings["ruby_prices.flask"]
    rules.rubies_per_point = settings["ruby_prices.point"]
    for colour in COLOURED:
        rules.unlock_round[colour] = settings[f"unlock.{colour_name(colour)}"]


def pack_components(rules: Rules, settings: Settings) -> None:
    rules.last_space = len(settings["track.coins"]) - 2
    for index, printed in enumerate(zip(settings["track.coins"], settings["track.points"], strict=True)):
        space = rules.track[index]
        space.coins, space.points, space.ruby = *printed, index in settings["track.rubies"]
    rules.score_loop = settings["rats.loop"]
    for score in range(rules.score_loop + 1):
        rules.tails_below[score] = sum(tail < score for tail in settings["rats.tails"])
    for chip, count in chip_counts(settings, "starting_bag").items():
        for _ in range(count):
            rules.starting_bag.append(chip)
    for rewards, key in ((rules.die, "die"), (rules.glasses, "glasses")):
        for text in settings[key]:
            rewards.append(parse_reward(text))


def pack_effect(effect: Effect, behaviour: Behaviour, settings: Settings, addresses: Mapping[Export, int]) -> None:
    def pack_hook(hook: Hook, export: Export) -> None:
        hook.address = addresses[export]
        for place, name in enumerate(amount_names(export)):
            hook.amounts[place] = settings[f"{behaviour.row}.{name}"]

    effect.code, effect.source, effect.interacts = code_of(behaviour.name), behaviour.source, behaviour.interacts
    for trigger in behaviour.triggers:
        hook = effect.hooks.add()
        hook.moment, hook.colours = trigger.moment, trigger.colours
        pack_hook(hook, trigger.export)
    if behaviour.appraisal:
        pack_hook(effect.appraisal, behaviour.appraisal)
    for text in settings.get(f"{behaviour.row}.rewards", ()):
        effect.rewards.append(parse_reward(text))
    acts_on_the_pot = any(reward.draws | reward.picks | reward.room | reward.swap for reward in effect.rewards)
    effect.appraisal_reads = WHOLE_OUTLOOK if acts_on_the_pot else behaviour.appraisal_reads
    if behaviour.colour:
        for chip, price in by_chip(settings, price_key(behaviour), behaviour.colour).items():
            effect.prices[value_of(chip)] = price
    if behaviour.colour == Colour.ORANGE:
        effect.prices[value_of(Chip.ORANGE_6)] = settings["prices.orange_6"]


def pack_selection(rules: Rules, chosen: Selection, settings: Settings) -> None:
    numbers = chosen.numbers
    for chip, count in chosen.supply.items():
        rules.supply[chip] = count
        rules.chips_in_box |= 1 << chip
    for colour, books in chosen.books.items():
        fill(rules.book_choices[colour], [numbers[book.name] for book in books] or [NO_EFFECT])
    fill(rules.deck, [numbers[card.name] for card in chosen.cards for _ in range(settings[f"{card.row}.copies"])])
    for place, name in enumerate(ADDED_RULES):
        rules.parts[place] = numbers.get(name, NO_EFFECT)
    for metal, witches in chosen.witches.items():
        fill(rules.witch_choices[metal], [numbers[witch.name] for witch in witches])
    fill(rules.guest_choices, [numbers[witch.name] for witch in chosen.guests])
    rules.patients_on_offer = min(settings["patients_on_offer"], len(chosen.patients))
    for behaviour in chosen.patients:
        patient = Patient[behaviour.name.upper()]
        rules.fixed_patients |= (behaviour.name in settings["fixed_patients"]) << patient
        rules.patient_choices.append(patient)
        pack_chart(rules.charts[patient], behaviour, settings)
        rules.charts[patient].effect = numbers[behaviour.name]


def pack_chart(chart: Chart, patient: Behaviour, settings: Settings) -> None:
    chart.spends_essence = any(trigger.export.amounts for trigger in patient.triggers)  # their amounts are prices
    chart.starts_with = parse_reward(settings[f"{patient.row}.starts_with"])
    fill(chart.rewards, map(parse_reward, settings[f"{patient.row}.essence"]))


def fill(stack: Stack[Any], items: Iterable[Any]) -> None:
    for item in items:
        stack.append(item)
