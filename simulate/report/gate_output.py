"""The gate's verdicts for a terminal, a pull request and a CI server. `summary` is what `check --json` prints."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from simulate.analysis.findings import listed
from simulate.report.markdown import code_block, plain, table
from simulate.report.signatures import is_as_signed, signed

MOST_FIGURES_TOLD, MOST_CHANGES_TOLD = 8, 20
TELLING, SKIPPED = "A game that shows it:", "played no further, since an edited card has failed"
MARKDOWN_START = "## Balance gate: "
VERDICTS = re.compile(rb'## Balance gate: (not judged|\w+\s+Checks: )|<\?xml[^>]*>\s*<testsuites name="balance"')
NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Data = Mapping[str, Any]


def heading(file: Data) -> str:
    bots = listed(label.partition(":")[0] + ":..." if len(label) > 40 else label for label in file["bots"])
    return f"{file['file']}: {file['game']}, {file['players']} players, {bots}"


def label(check: Data) -> str:
    return "SKIPPED" if check["is_skipped"] else str(check["verdict"]).upper()


def extent(check: Data) -> str:
    """The figure, or the lowest and the highest of several, each with the baseline's. Any that failed stand alone."""
    if not check["figures"] or any(figure.get("cause") == "timeouts" for figure in check["figures"]):
        return "as before" if check["verdict"] == "pass" else "not judged"
    failed = [figure for figure in check["figures"] if figure["verdict"] == "fail"]
    own = [figure for figure in check["figures"] if not figure.keys() & {"partner", "is_adapted", "script"}]
    ranked = sorted(failed or own or check["figures"], key=lambda figure: figure["value"])
    ends = ranked if len(ranked) < 2 else [ranked[0], ranked[-1]]
    is_grouped = check["by"] or check["metric"] in ("impact", "break_even")
    return " to ".join(
        (f"{check['by'] or ''} {short(end['group'])}: ".lstrip() if is_grouped else "")
        + end["shown"]
        + (f" [was {end['baseline_shown']}]" if "baseline_shown" in end else "")
        for end in ends
    )


def short(group: str) -> str:
    return group.partition(":")[0] if len(group) > 40 else group


def troubles(check: Data) -> Iterator[tuple[str, str | None]]:
    """Sentences, each with its command if it has one. An edited card is told of even if it passes."""
    own = [
        each for each in check["figures"] if each["verdict"] == check["verdict"] != "pass" and not check["is_skipped"]
    ]
    edited = [each for each in check["figures"] if each.get("is_edited") and each["verdict"] == "pass"]
    yield from ((f"Edited, and passes: {figure['text']}", None) for figure in edited[:MOST_FIGURES_TOLD])
    for figure in (figure for figure in own[:MOST_FIGURES_TOLD] if figure.get("cause") != "timeouts"):
        if "blame" in figure:
            yield f"{figure['text']} {figure['blame']}", None
        lead = "" if "blame" in figure else figure["text"]
        if lead or "replay" in figure:
            yield f"{lead} {figure.get('replay_shows', TELLING) * ('replay' in figure)}".strip(), figure.get("replay")
    if own[MOST_FIGURES_TOLD:] and own[0].get("cause") != "timeouts":
        yield f"So too: {listed(figure['group'] for figure in own[MOST_FIGURES_TOLD:])}.", None
    if check["verdict"] != "fail" and not check["is_skipped"]:
        texts = {
            "never_came_up": "Not judged, since they never came up: {}.",
            "no_longer_come_up": "In the baseline, but no longer seen: {}. If you mean that, run --update.",
        } | ({"not_played": "Not played: {}."} if check["games"] else {})
        yield from ((text.format(listed(check[key])), None) for key, text in texts.items() if check[key])
    if check["band_only"]:
        yield f"Not in the baseline, so held to the band alone: {listed(check['band_only'])}.", None
    yield from ((text, None) for text in untested(check))


def advice_in(checks: Sequence[Data]) -> list[tuple[str, str | None]]:
    """Each piece once, with its command apart."""
    undecided = [check for check in checks if check["verdict"] == "inconclusive" and not check["is_skipped"]]
    rows = (row for check in undecided for row in (*check["figures"], check) if "advice" in row)
    found = {row.get("command") or row["advice"]: row for row in reversed(list(rows))}
    return [
        (row["advice"].removesuffix(f" {row.get('command')}"), row.get("command")) for row in reversed(found.values())
    ]


def untested(check: Data) -> list[str]:
    cards = listed((f"{card['group']} ({card['cause']})" for card in check["untested"]), MOST_CHANGES_TOLD)
    return [f"Not judged, since they are untested: {cards}."] if cards else []


def changes(file: Data) -> list[str]:
    lines = [f"{change['key']}: {change['first']} -> {change['second']}" for change in file["changed"]]
    more = len(lines) - MOST_CHANGES_TOLD
    return lines[:MOST_CHANGES_TOLD] + ([f"...and {more} more"] if more > 0 else [])


def changes_title(file: Data) -> str:
    if file["changed"]:
        return f"What differs from {file['changed_from']}:"
    return f"No setting, card or bot differs from {file['changed_from']}."


def tally(summary: Data) -> str:
    labels = [label(check) for file in summary["files"] for check in file["checks"]]
    words = {"PASS": "passed", "FAIL": "failed", "INCONCLUSIVE": "inconclusive", "SKIPPED": "skipped"}
    return ", ".join(f"{labels.count(each)} {word}" for each, word in words.items() if each in labels)


def spread(told: Iterable[tuple[str, str | None]]) -> Iterator[str]:
    for text, command in told:
        yield from (text, f"  {command}") if command else (text,)


def found_in(check: Data) -> str:
    return SKIPPED if check["is_skipped"] else f"{extent(check)}; limit {check['limit']}; {check['games']:,} games"


def as_lines(summary: Data) -> Iterator[str]:
    for file in summary["files"]:
        yield heading(file)
        for check in file["checks"]:
            yield f"  {label(check)}  {check['name']}: {found_in(check)}"
            yield from (f"        {line}" for line in spread(troubles(check)))
        if file["changed"] or file["verdict"] != "pass":
            yield from (f"  {changes_title(file)}", *(f"    {line}" for line in changes(file)))
        yield from (f"  {line}" for line in spread(advice_in(file["checks"])))
        yield from (*(f"  Note: {warning}" for warning in file["warnings"]), "")
    yield f"{summary['verdict'].upper()}: {tally(summary)}."


def update_lines(summary: Data) -> Iterator[str]:
    for file in summary["files"]:
        rewritten = [row for row in file["moved"] if row["why"] in ("moved", "edited")]
        counts = {why: sum(row["why"] == why for row in file["moved"]) for why in ("moved", "edited", "sharper", "new")}
        told = [f"{count} {why}" for why, count in (counts | {"left alone": file["unmoved"]}).items() if count]
        yield f"Wrote {file['file']}. Figures: {', '.join(told) or 'none'}."
        yield from (f"  {row['check']}: {row['text']}" for row in rewritten[:MOST_CHANGES_TOLD])
        if rewritten[MOST_CHANGES_TOLD:]:
            yield f"  So too: {listed(row['group'] for row in rewritten[MOST_CHANGES_TOLD:])}."
        if file["changed"]:
            yield from ("  It accepts these changes:", *(f"    {line}" for line in changes(file)))


def as_markdown(summary: Data) -> str:
    parts = [f"{MARKDOWN_START}{summary['verdict']}", f"Checks: {tally(summary)}."]
    for file in summary["files"]:
        rows = [(label(c), c["name"], extent(c), c["limit"], f"{c['games']:,}") for c in file["checks"]]
        parts += [f"### {plain(heading(file))}", table(("Verdict", "Check", "Found", "Limit", "Games"), rows, 4)]
        for check in file["checks"]:
            for text, command in troubles(check):
                parts += [f"**{plain(check['name'])}**: {plain(text)}", *([code_block(command)] if command else [])]
        if file["changed"] or file["verdict"] != "pass":
            parts += filter(None, [plain(changes_title(file)), "\n".join(f"- {plain(line)}" for line in changes(file))])
        for text, command in advice_in(file["checks"]):
            parts += [plain(text), *([code_block(command)] if command else [])]
        parts += [f"> {plain(warning)}" for warning in file["warnings"]]
    return signed("\n\n".join(parts))


def element(parent: ElementTree.Element, tag: str, lines: Sequence[str] = (), **attributes: object) -> Any:
    made = ElementTree.SubElement(parent, tag, {k: NOT_IN_XML.sub("?", str(v)) for k, v in attributes.items()})
    made.text = NOT_IN_XML.sub("?", "\n".join(lines)) or None
    return made


def class_name(file: str) -> str:
    """Jenkins groups by package and class, which it parts at the last dot: here the folders, and the file."""
    *folders, name = re.split(r"[/\\]", re.sub(r"(?i)\.toml$", "", file))
    return ".".join(part.replace(".", "_") for part in ("balance", *filter(None, folders), name))


def as_junit(summary: Data) -> str:
    """An inconclusive check is an error, since a server would count a skipped one as no cause for alarm."""

    root = ElementTree.Element("testsuites", name="balance")
    for file in summary["files"]:
        labels = [label(check) for check in file["checks"]]
        counts = {"failures": labels.count("FAIL"), "errors": labels.count("INCONCLUSIVE")}
        suite = element(
            root, "testsuite", (), name=file["file"], tests=len(labels), **counts, skipped=labels.count("SKIPPED")
        )
        for check in file["checks"]:
            case = element(suite, "testcase", classname=class_name(file["file"]), name=check["name"])
            if check["is_skipped"]:
                element(case, "skipped", message=SKIPPED)
            elif check["verdict"] != "pass":
                lines = [*spread([*troubles(check), *advice_in([check])]), changes_title(file), *changes(file)]
                own = [each["text"] for each in check["figures"] if each["verdict"] == check["verdict"]]
                tag = "failure" if check["verdict"] == "fail" else "error"
                element(case, tag, lines, message=[*own, *lines][0], type=check["verdict"])
            element(
                case, "system-out", [f"{extent(check)}; limit {check['limit']}", *untested(check), *file["warnings"]]
            )
    return as_xml(root)


def as_xml(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return signed(ElementTree.tostring(root, encoding="unicode", xml_declaration=True))


def not_judged(cause: str) -> dict[str, str]:
    """What takes the place of earlier verdicts, by the option that names each file."""
    root = ElementTree.Element("testsuites", name="balance")
    case = element(
        element(root, "testsuite", name="check", tests=1, failures=0, errors=1),
        "testcase",
        classname=class_name("check"),
        name="the gate",
    )
    element(case, "error", [cause], message="Nothing was judged.", type="not judged")
    return {"markdown": signed(f"{MARKDOWN_START}not judged\n\n{plain(cause)}"), "junit": as_xml(root)}


def holds_verdicts(file: Path) -> bool:
    """Or nothing, as the file for a CI step's summary does."""
    content = file.read_bytes()
    return not content or (is_as_signed(content) is not False and bool(VERDICTS.match(content)))
