"""Lays the measurements out as Markdown."""

from collections import defaultdict
from statistics import geometric_mean

from tabulate import tabulate

import lanewise
from case import Direction
from measure import PEERS, Row

LIBRARIES = [lanewise.NAME, *(peer.NAME for peer in PEERS)]
WORST_ROW_COUNT = 12


def report(rows: list[Row]) -> str:
    compared = [row for row in rows if is_compared(row)]
    sections = {
        "Timings": timings_table([row for row in rows if row.timings or row.faults]),
        "Skipped, because no peer has a kernel": skipped_list(rows),
        "Worst rows": timings_table(sorted(compared, key=ratio)[:WORST_ROW_COUNT]),
        "Geometric means": means_table(compared),
    }
    return "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items() if text)


def is_compared(row: Row) -> bool:
    return bool(row.timings) and not row.faults


def ratio(row: Row, statistic: str = "minimum") -> float:
    times: dict[str, float] = {name: getattr(t, statistic) for name, t in row.timings.items()}
    ours = times.pop(lanewise.NAME)
    return min(times.values()) / ours


def timings_table(rows: list[Row]) -> str:
    def cell(row: Row, library: str) -> str:
        if timing := row.timings.get(library):
            return f"{timing.minimum:.3f} / {timing.median:.3f}"
        return row.faults.get(library, "")

    lines = [
        [
            *str(row.problem).split(),
            *(cell(row, library) for library in LIBRARIES),
            f"{ratio(row):.2f}x" if is_compared(row) else "",
        ]
        for row in rows
    ]
    return markdown(["Function", "Type", "Direction", "Values", *LIBRARIES, "Ratio"], lines)


def skipped_list(rows: list[Row]) -> str:
    names: defaultdict[str, set[str]] = defaultdict(set)
    for problem in (row.problem for row in rows if not row.timings and not row.faults):
        names[f"{problem.type} {problem.direction}"].add(problem.operation.name)
    return "\n".join(f"- {group}: {', '.join(sorted(names[group]))}" for group in names)


def means_table(rows: list[Row]) -> str:
    groups: defaultdict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in rows:
        problem = row.problem
        direction = "forward" if problem.direction is Direction.FORWARD else "backward"
        groups[problem.type, direction, problem.distribution].append(row)
    for row in rows:
        groups["all", "both", row.problem.distribution].append(row)
    lines = [
        [
            *key,
            str(len(group)),
            str(sum(ratio(row) < 1 for row in group)),
            f"{geometric_mean(ratio(row) for row in group):.2f}x",
            f"{geometric_mean(ratio(row, 'median') for row in group):.2f}x",
        ]
        for key, group in groups.items()
    ]
    headers = ["Type", "Direction", "Values", "Rows", "Slower", "By minimum", "By median"]
    return markdown(headers, lines)


def markdown(headers: list[str], lines: list[list[str]]) -> str:
    return str(tabulate(lines, headers, tablefmt="github")) if lines else ""
