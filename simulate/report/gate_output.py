"""The gate's verdicts for a terminal, a pull request and a CI server. `summary` is what `check --json` prints."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from simulate.analysis.findings import listed
from simulate.report.markdown import code_block, plain, table
from simulate.report.signatures import is_as_signed, signed

MOST_FIGURES_TOLD, MOST_CHANGES_TOLD = 8, 20
TELLING = "A game that shows it:"
MARKDOWN_START = "## Balance gate: "
VERDICTS = re.compile(rb'## Balance gate: (not judged|\w+\s+Checks: )|<\?xml[^>]*>\s*<testsuites name="balance"')
NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Data = Mapping[str, Any]


def heading(file: Data) -> str:
    bots = listed(label.partition(":")[0] + ":..." if len(label) > 40 else label for label in file["bots"])
    return f"{file['file']}: {file['game']}, {file['players']} players, {bots}"


def extent(check: Data) -> str:
    """The figure, or the lowest and the highest of several."""
    if not check["figures"] or any(figure.get("cause") == "timeouts" for figure in check["figures"]):
        return "not judged"
    ranked = sorted(check["figures"], key=lambda figure: figure["value"])
    ends = ranked if len(ranked) < 2 else [ranked[0], ranked[-1]]
    is_grouped = check["by"] or check["metric"] == "impact"
    return " to ".join(
        (f"{check['by'] or ''} {short(end['group'])}: ".lstrip() if is_grouped else "") + end["shown"] for end in ends
    )


def short(group: str) -> str:
    return group.partition(":")[0] if len(group) > 40 else group


def troubles(check: Data) -> Iterator[tuple[str, str | None]]:
    """Sentences, each with the command that shows a telling game, if it has one."""
    own = [figure for figure in check["figures"] if figure["verdict"] == check["verdict"] != "pass"]
    if own and own[0].get("cause") == "timeouts":
        yield own[0]["advice"], None
        return
    for figure in own[:MOST_FIGURES_TOLD]:
        yield f"{figure['text']} {figure.get('advice', TELLING)}", figure.get("replay")
    if len(own) > MOST_FIGURES_TOLD:
        yield f"So too: {listed(figure['group'] for figure in own[MOST_FIGURES_TOLD:])}.", None
    if check["never_came_up"] and check["verdict"] != "fail":
        yield f"Not judged, since they never came up: {listed(check['never_came_up'])}.", None
    if check["no_longer_come_up"] and check["verdict"] != "fail":
        gone = listed(check["no_longer_come_up"])
        yield f"In the baseline, but no longer seen: {gone}. If you mean that, run --update.", None
    if check["band_only"]:
        yield f"Not in the baseline, so held to the band alone: {listed(check['band_only'])}.", None
    yield from ((text, None) for text in untested(check))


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
    verdicts = [check["verdict"] for file in summary["files"] for check in file["checks"]]
    words = {"pass": "passed", "fail": "failed", "inconclusive": "inconclusive"}
    return ", ".join(f"{verdicts.count(verdict)} {word}" for verdict, word in words.items() if verdict in verdicts)


def details(check: Data) -> Iterator[str]:
    for text, command in troubles(check):
        yield from (text, f"  {command}") if command else (text,)


def as_lines(summary: Data) -> Iterator[str]:
    for file in summary["files"]:
        yield heading(file)
        for check in file["checks"]:
            found = f"{extent(check)}; limit {check['limit']}; {check['games']:,} games"
            yield f"  {check['verdict'].upper()}  {check['name']}: {found}"
            yield from (f"        {line}" for line in details(check))
        if file["changed"] or file["verdict"] != "pass":
            yield from (f"  {changes_title(file)}", *(f"    {line}" for line in changes(file)))
        yield from (*(f"  Note: {warning}" for warning in file["warnings"]), "")
    yield f"{summary['verdict'].upper()}: {tally(summary)}."


def as_markdown(summary: Data) -> str:
    parts = [f"{MARKDOWN_START}{summary['verdict']}", f"Checks: {tally(summary)}."]
    for file in summary["files"]:
        rows = [(c["verdict"].upper(), c["name"], extent(c), c["limit"], f"{c['games']:,}") for c in file["checks"]]
        parts += [f"### {plain(heading(file))}", table(("Verdict", "Check", "Found", "Limit", "Games"), rows, 4)]
        for check in file["checks"]:
            for text, command in troubles(check):
                parts += [f"**{plain(check['name'])}**: {plain(text)}", *([code_block(command)] if command else [])]
        if file["changed"] or file["verdict"] != "pass":
            parts += filter(None, [changes_title(file), "\n".join(f"- {plain(line)}" for line in changes(file))])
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
        verdicts = [check["verdict"] for check in file["checks"]]
        counts = {"tests": len(verdicts), "failures": verdicts.count("fail"), "errors": verdicts.count("inconclusive")}
        suite = element(root, "testsuite", (), name=file["file"], **counts)
        for check in file["checks"]:
            case = element(suite, "testcase", classname=class_name(file["file"]), name=check["name"])
            if check["verdict"] != "pass":
                lines = [*details(check), changes_title(file), *changes(file)]
                tag = "failure" if check["verdict"] == "fail" else "error"
                element(case, tag, lines, message=lines[0].removesuffix(f" {TELLING}"), type=check["verdict"])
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
