"""The rows of the benchmark's table."""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

FRAME = "23.2 ms a frame"
MANUAL = Path(__file__).parents[2] / "docs/speed.md"
HEADER = "| What | Measured | Baseline | Budget | Met |\n|---|---|---|---|---|"


@dataclass
class Figure:
    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None
    presses: list[tuple[float, str]] = field(default_factory=list)  # behind it, the worst first

    def __str__(self) -> str:
        met = {None: "", True: "yes", False: "**no**"}[self.met]
        return f"| {self.what} | {self.measured} | {self.baseline} | {self.target} | {met} |"

    def worst(self, count: int) -> str:
        return "".join(f"\n{figure:9.1f}  {story}" for figure, story in self.presses[:count])


def refresh_manual(printed: str) -> None:
    """Each row of the manual's table gives way to the printed row with the same name."""

    def name(row: str) -> str:
        return row.partition(" | ")[0]

    rows = {name(row): row for row in printed.splitlines()}
    lines = MANUAL.read_text("utf-8").splitlines()
    MANUAL.write_text("".join(rows.get(name(line), line) + "\n" for line in lines), "utf-8")


def spread(
    what: str, times: list[float], baseline: str = "", target: float = 0, usual: float = 0
) -> Figure:
    """Median and worst, in milliseconds. The worst must meet `target`, and the median `usual`."""
    middle, worst = median(times), max(times)
    measured = f"{middle:.1f} ms"
    if len(times) > 1:
        measured += f", worst {worst:.1f} of {len(times)}"
    if not target:
        return Figure(what, measured, baseline)
    wanted = f"{target} ms, median {usual}" if usual else f"{target} ms"
    return Figure(what, measured, baseline, wanted, worst <= target and middle <= (usual or target))
