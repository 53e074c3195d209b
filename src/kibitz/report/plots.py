"""The report's plots, as SVG."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from kibitz.report.scores import Scores
from kibitz.tables.table import Row

_COLOURS = ("#14599c", "#d9822b", "#7d8590")
# Text stays text, and ids are the same in every run.
_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "kibitz", "font.size": 9}


def bars(
    scores: Scores, task: str, metric: str, datasets: Sequence[str], models: Sequence[str]
) -> str:
    """A bar with its interval for each model on each dataset; a diamond for the paper's figure."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(7.5, 2.6), layout="constrained")
        axes, width = figure.subplots(), 0.8 / len(models)
        for offset, (model, colour) in enumerate(zip(models, _COLOURS, strict=False)):
            for at, dataset in enumerate(datasets):
                key, x = (task, dataset, model, metric), at - 0.4 + width * (offset + 0.5)
                if row := scores.rows.get(key):
                    axes.bar(x, row["value"], width, color=colour, label=model)
                    if row["low"] is not None:
                        axes.vlines(x, row["low"], row["high"], color="black", linewidth=1)
                if key in scores.published:
                    axes.plot(x, scores.published[key], "D", c="black", mfc="w", label="published")
        axes.set_xticks(range(len(datasets)), datasets)
        axes.set_ylabel(metric)
        axes.spines[["top", "right"]].set_visible(False)
        handles, labels = axes.get_legend_handles_labels()
        named = dict(zip(labels, handles, strict=True))
        figure.legend(named.values(), named, loc="outside right upper", frameon=False)
        return _svg(figure)


def curves(points: Sequence[Row], datasets: Sequence[str], models: Sequence[str]) -> str:
    """A panel for each dataset: solid lines for validation data, dotted for training data."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(7.5, 2.3), layout="constrained")
        for axes, dataset in zip(figure.subplots(1, len(datasets)), datasets, strict=True):
            for model, colour in zip(models, _COLOURS, strict=False):
                for split, dashes in (("valid", "-"), ("train", ":")):
                    series = [
                        (point["epoch"], point["value"])
                        for point in points
                        if (point["dataset"], point["model"], point["split"])
                        == (dataset, model, split)
                    ]
                    axes.plot(
                        *zip(*series, strict=True), dashes, c=colour, label=f"{model} {split}"
                    )
            axes.set(title=dataset, xlabel="epoch")
            axes.spines[["top", "right"]].set_visible(False)
        figure.axes[0].set_ylabel("perplexity")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
        return _svg(figure)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
    )
    return text.getvalue()[text.getvalue().index("<svg") :]
