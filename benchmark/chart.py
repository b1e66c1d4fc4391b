"""chart.py OUTPUT... > speed.svg draws the ratios that `make bench-peer` printed. Needs matplotlib."""

from __future__ import annotations

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

COLUMNS = 4


def read_ratios(path: str) -> tuple[str, dict[tuple[str, str], float]]:
    """The backend, and the peer's time over ours for each operation and set."""
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    backend = re.search(r"backend=(\w+)", text)
    rows = re.findall(r"^\| (\S+) \| (\w+, [\w-]+) \| \d+ \| [\d.]+ \| \d+ \| ([\d.]+) \|", text, re.M)
    if backend is None or not rows or "with AVX2" not in text:
        sys.exit(f"{path} is not the output of make bench-peer with liboqs's AVX2 code")
    return backend[1], {(operation, name): float(ratio) for name, operation, ratio in rows}


def main(paths: list[str]) -> None:
    runs = [read_ratios(path) for path in paths]
    operations = list(dict.fromkeys(operation for operation, _ in runs[0][1]))
    sets = list(dict.fromkeys(name for _, name in runs[0][1]))
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    rows = -(-len(operations) // COLUMNS)
    size = (10, 1.6 * rows + 0.6)
    figure, grid = plt.subplots(rows, COLUMNS, figsize=size, sharey=True, layout="constrained")
    panels = list(grid.flat)
    for unused in panels[len(operations) :]:
        unused.set_visible(False)
    height = 0.8 / len(runs)
    for panel, operation in zip(panels, operations):
        for number, (backend, ratios) in enumerate(runs):
            places = [row - 0.4 + (number + 0.5) * height for row in range(len(sets))]
            bars = panel.barh(places, [ratios[operation, name] for name in sets], height, label=backend)
            panel.bar_label(bars, fmt="%.1f", padding=2)
        panel.set(title=operation, xticks=[], yticks=range(len(sets)), yticklabels=sets, xmargin=0.3)
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.suptitle("Times faster than liboqs 0.13 with AVX2 (each panel has its own scale)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(runs))
    figure.savefig(sys.stdout, format="svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
