"""What a rulebook says to expect of a figure at a table of some size, to be shown wherever that figure is."""

from collections.abc import Mapping
from typing import Any

from simulate.engine.run.match import Plan

RulesOfThumb = Mapping[str, float]  # by column


def thumbs_in(manifest: Mapping[str, Any]) -> RulesOfThumb:
    spreads = manifest.get("spreads", ())
    return {spread["name"]: spread["rule_of_thumb"] for spread in spreads if spread["rule_of_thumb"] is not None}


def thumbs_of(plan: Plan) -> RulesOfThumb:
    return thumbs_in({"spreads": [spread._asdict() for spread in plan.rules.spreads(plan.players)]})


def beside(*thumbs: float | None) -> str:
    """To follow a figure or its name. The sides of a comparison may each have their own."""
    found = dict.fromkeys(f"{thumb:g}" for thumb in thumbs if thumb is not None)
    return f" (the rulebook says {' and '.join(found)})" if found else ""
