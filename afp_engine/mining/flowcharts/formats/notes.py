"""Tells what is drawn beside a chart, its notes and its legend, from the flow itself."""

from collections.abc import Collection

from afp_engine.knowledge.ledger import Arrow, Chart
from afp_engine.mining.flowcharts.formats.labels import is_question
from afp_engine.text.lang.en import flowcharts


def connected(arrows: Collection[Arrow]) -> set[str]:
    return {end for arrow in arrows for end in (arrow.source, arrow.target)}


def add_note(chart: Chart, node: str, text: str) -> None:
    box = chart.boxes[node]
    box.note = f"{box.note} {text}".strip()


def separate_notes(chart: Chart, dotted: Collection[Arrow], headless: Collection[Arrow]) -> None:
    """Makes a note of each box that only hangs on a dotted line, and takes that line out.

    A dotted arrow may also be a branch, so it leads to a note only if the flow is whole without it.
    """
    lines = [arrow for arrow in dict.fromkeys(chart.arrows) if arrow in dotted]
    solid = [arrow for arrow in chart.arrows if arrow not in dotted]
    in_flow, entered = connected(solid), {arrow.target for arrow in solid}
    passed = {line.source for line in lines} & {line.target for line in lines}

    def is_whole(node: str) -> bool:
        exits = [arrow for arrow in solid if arrow.source == node]
        is_fork = is_question(chart.boxes[node]) or any(arrow.label for arrow in exits)
        return len(exits) >= (2 if is_fork else 1)

    notes, ties = set[str](), set[Arrow]()
    for line in lines:
        node, note = line.source, line.target
        if is_reversed := note in in_flow:
            node, note = note, node
        if line.label and not flowcharts.NOTE.fullmatch(line.label):
            continue
        if line in headless:
            ties.add(line)
        elif note in passed or not (node in entered if is_reversed else is_whole(node)):
            continue
        if node in in_flow and note not in in_flow:
            add_note(chart, node, chart.boxes[note].text)
            notes.add(note)
            ties.add(line)
    chart.arrows = [arrow for arrow in chart.arrows if arrow not in ties]
    for note in notes - connected(chart.arrows):
        del chart.boxes[note]


def drop_legend(chart: Chart, members: Collection[str]) -> None:
    """Removes a legend's nodes, unless an arrow joins them to the rest of the chart."""
    if all((arrow.source in members) == (arrow.target in members) for arrow in chart.arrows):
        chart.arrows = [arrow for arrow in chart.arrows if arrow.source not in members]
        chart.boxes = {id: box for id, box in chart.boxes.items() if id not in members}
