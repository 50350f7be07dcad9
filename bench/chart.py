#!/usr/bin/env python3
"""Draws docs/images/speed.svg from the first table of docs/performance.md with iconforge and Likeness columns.

Those two hold times, such as "1,782 us" or "2.5 ms". The columns before them name the row.
"""

import re
import sys
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
SECONDS = {"us": 1e-6, "ms": 1e-3, "s": 1}
WIDTH, LEFT, LONGEST_BAR, TOP, ROW, BAR = 820, 290, 440, 56, 44, 14
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #24292f } .strong { font-weight: 600 }
.paper { fill: #fff } .iconforge { fill: #a8b1bc } .Likeness { fill: #0b7a6b }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .paper { fill: #0d1117 } .iconforge { fill: #57606a } .Likeness { fill: #3fd0b9 }
}
"""


def comparison(page: str) -> list[tuple[str, str, str]]:
    """Each row's name, iconforge's time and ours."""
    for table in re.findall(r"(?:^\|.*\n?)+", page, re.MULTILINE):
        header, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        if "iconforge" in header and "Likeness" in header and lines[1:]:
            theirs, ours = header.index("iconforge"), header.index("Likeness")
            return [(", ".join(row[: min(theirs, ours)]).replace("`", ""), row[theirs], row[ours]) for row in lines[1:]]
    sys.exit("docs/performance.md has no table with the columns iconforge and Likeness")


def seconds(cell: str) -> float:
    match = re.fullmatch(r"([\d,]+(?:\.\d+)?) (us|ms|s)", cell) or sys.exit(f'"{cell}" is not a time such as "69 us"')
    return float(match[1].replace(",", "")) * SECONDS[match[2]]


def bar(kind: str, x: int, y: int, length: float, label: str) -> str:
    return (
        f'<rect class="{kind}" x="{x}" y="{y}" width="{length:.1f}" height="{BAR}" rx="2"/>'
        f'<text x="{x + length + 6:.1f}" y="{y + BAR - 2}">{label}</text>'
    )


def chart(rows: list[tuple[str, str, str]]) -> str:
    height = TOP + ROW * len(rows) + 4
    title = "Time for four facings, with each row scaled to its longer bar"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img">',
        f"<title>{title}</title><style>{STYLE}</style>",
        f'<rect class="paper" width="{WIDTH}" height="{height}" rx="6"/>',
        f'<text class="strong" x="16" y="28">{title}</text>',
        bar("iconforge", WIDTH - 200, 16, BAR, "iconforge") + bar("Likeness", WIDTH - 100, 16, BAR, "Likeness"),
    ]
    for index, (name, theirs, ours) in enumerate(rows):
        y, scale = TOP + ROW * index, LONGEST_BAR / max(seconds(theirs), seconds(ours))
        ratio = seconds(theirs) / seconds(ours)
        verdict = f'<tspan class="strong" dx="8">{ratio:.{0 if ratio >= 10 else 1}f}x as fast</tspan>'
        parts += [
            f'<text x="{LEFT - 12}" y="{y + BAR + 5}" text-anchor="end">{escape(name)}</text>',
            bar("iconforge", LEFT, y, seconds(theirs) * scale, theirs),
            bar("Likeness", LEFT, y + BAR + 2, seconds(ours) * scale, ours + verdict),
        ]
    return "\n".join([*parts, "</svg>\n"])


svg = chart(comparison((DOCS / "performance.md").read_text(encoding="utf-8")))
(DOCS / "images/speed.svg").write_text(svg, encoding="utf-8")
