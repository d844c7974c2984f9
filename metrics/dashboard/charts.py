"""Plotly figures. Their colours are names of CSS variables, which the page fills in for its theme."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from html import escape
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go
from django.utils.timezone import localdate

from capabilities.models import ADOPTION_WINDOW
from metrics.counting.periods import DAY, Period
from metrics.dashboard.notes import HintEdit
from metrics.dashboard.series import Series
from metrics.measures.capability import Capability
from metrics.measures.rates import ADOPTION, Measure, Tally, interval, percent, points
from metrics.measures.report import Report

Figure = dict[str, Any]

_INK, _QUIET, _GRID, _PAPER = "var(--body-fg)", "var(--body-quiet-color)", "var(--chart-grid)", "var(--body-bg)"
_AXIS = {"gridcolor": _GRID, "zerolinecolor": _GRID, "automargin": True, "fixedrange": True, "ticklabelstandoff": 6}
_LABEL_WIDTH = 22  # Characters. A longer line would squeeze the chart beside it.
_TONES = {"raises_adoption": "var(--good)", "lowers_adoption": "var(--bad)"}


def over_time(report: Report, measure: Measure, series: Sequence[Series], edits: Sequence[HintEdit]) -> Figure:
    """A line chart of one measure over the period, with staff's edits marked."""
    shapes = [_edit_line(day) for day in {edit.day for edit in edits}]
    if measure == ADOPTION and (open_since := localdate(report.now - ADOPTION_WINDOW)) < report.period.last:
        shapes.append(_open_band(max(open_since, report.period.first - DAY), report.period.last + DAY))
    percentages = {"tickformat": "~%", "rangemode": "tozero"}
    return _figure(
        [*(_line(each, measure) for each in reversed(series)), _edit_marks(edits)],
        height=220,
        shapes=shapes,
        xaxis=_AXIS | _time_axis(report.period),
        yaxis=_AXIS | percentages | {"nticks": 6},
        yaxis2={"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
    )


def funnel(tally: Tally) -> Figure:
    """A bar chart of relevant messages, hints shown and users who adopted."""
    counts = [tally.relevant_messages, tally.hints_shown, tally.adopted_pairs]
    return _bar_chart(["Relevant messages", "Hints shown", "Users who adopted"], counts, "var(--series-1)", height=260)


def held_back(reasons: Sequence[tuple[str, int]]) -> Figure:
    """A bar chart of why hints were not shown."""
    labels, counts = [label for label, _ in reasons], [count for _, count in reasons]
    return _bar_chart(labels, counts, "var(--chart-muted)", height=40 + 21 * len(reasons))


def lift(capabilities: Sequence[Capability]) -> Figure:
    """A chart of each hint's lift, as a dot with its interval."""
    traces = []
    for row, each in enumerate(capabilities):
        if each.lift and (estimate := each.lift.anytime):
            colour = _TONES.get(each.lift.anytime_finding, _QUIET)
            reach = {
                "array": [100 * (estimate.high - estimate.value)],
                "arrayminus": [100 * (estimate.value - estimate.low)],
            }
            traces.append(
                go.Scatter(
                    x=[100 * estimate.value],
                    y=[row],
                    mode="markers",
                    marker={"size": 11, "color": colour},
                    error_x=reach | {"color": colour, "thickness": 2},
                    hovertext=f"{points(estimate.value)} points ({interval(estimate)})",
                    hoverinfo="text",
                )
            )
    names = ["<br>".join(map(_escaped, wrap(each.name, _LABEL_WIDTH, max_lines=3))) for each in capabilities]
    rows = {"tickvals": list(range(len(names))), "ticktext": names, "range": [len(names) - 0.5, -0.5]}
    zero = {"zerolinecolor": _QUIET, "rangemode": "tozero"}
    return _figure(
        traces,
        height=70 + 48 * len(names),
        xaxis=_AXIS | zero | {"title": {"text": "Points of adoption added", "font": {"size": 12}}},
        yaxis=_AXIS | rows | {"showgrid": False, "zeroline": False},
    )


def _line(series: Series, measure: Measure) -> go.Scatter:
    """One series' rates over time, as a Plotly trace."""
    rates = {period: measure.of(tally) for period, tally in series.tallies.items()}
    return go.Scatter(
        name=_escaped(series.name),
        x=[period.first + period.days // 2 * DAY for period in rates],
        y=[rate.value for rate in rates.values()],
        hovertext=[
            f"<b>{_escaped(series.name)}</b>, {period}<br>{_escaped(percent(rate))} ({rate.part:,} of {rate.whole:,})"
            for period, rate in rates.items()
        ],
        hoverinfo="text",
        mode="lines+markers",
        meta=series.colour,
        cliponaxis=False,
        line={"color": f"var(--series-{series.colour})", "width": 1.5 if series.colour else 2.5},
        marker={"size": 4 if series.colour else 5},
    )


def _edit_marks(edits: Sequence[HintEdit]) -> go.Scatter:
    """A marker on each day that staff edited a hint, with the edits as its hover text."""
    by_day: defaultdict[date, list[str]] = defaultdict(list)
    for edit in edits:
        by_day[edit.day].append(f"<b>{_escaped(edit.hint)}</b>: {_escaped(edit.summary)}")
    return go.Scatter(
        name="Edits",
        x=list(by_day),
        y=[0.96] * len(by_day),  # Just inside the plot, since nothing outside it answers to the pointer.
        yaxis="y2",
        cliponaxis=False,
        hovertext=["<br>".join(lines) for lines in by_day.values()],
        hoverinfo="text",
        mode="markers",
        marker={"symbol": "diamond", "size": 9, "color": _QUIET},
    )


def _edit_line(day: date) -> Figure:
    """A dotted vertical line on the day of an edit."""
    line = {"color": _QUIET, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": day, "x1": day, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def _open_band(first: date, last: date) -> Figure:
    """A shaded band over the days whose adoption windows are still open."""
    look = {"fillcolor": "var(--darkened-bg)", "line": {"width": 0}, "layer": "below"}
    label = {"text": "still<br>open", "textposition": "bottom center", "font": {"size": 11}}
    return {"type": "rect", "x0": first, "x1": last, "yref": "paper", "y0": 0, "y1": 1, "label": label} | look


def _time_axis(period: Period) -> Figure:
    ticks = {"dtick": 24 * 60 * 60 * 1000} if period.days < 5 else {}
    label = "%-d %b" if period.days <= 366 else "%b %Y"
    edges = [period.first - DAY, period.last + DAY]
    return {"type": "date", "range": edges, "tickformat": label, "showgrid": False, "tickangle": 0} | ticks


def _bar_chart(labels: list[str], counts: list[int], colour: str, *, height: int) -> Figure:
    bars = go.Bar(
        x=counts,
        y=labels,
        orientation="h",
        texttemplate="%{x:,}",
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
        marker={"color": colour, "cornerradius": 3},
    )
    return _figure(
        [bars],
        height=height,
        xaxis={"visible": False, "fixedrange": True, "range": [0, max([1, *counts]) * 1.25]},
        yaxis=_AXIS | {"autorange": "reversed", "showgrid": False},
    )


def _figure(traces: Sequence[Any], **layout: Any) -> Figure:
    """A figure as JSON, in the dashboard's style."""
    look = {
        "font": {"color": _QUIET, "family": "var(--font-family-primary)", "size": 12},
        "hoverlabel": {"bgcolor": _PAPER, "font": {"color": _INK}, "align": "left"},
        "paper_bgcolor": "rgba(0, 0, 0, 0)",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "margin": {"l": 8, "r": 8, "t": 12, "b": 8},
        "showlegend": False,
    }
    return {"data": [trace.to_plotly_json() for trace in traces], "layout": go.Layout(look | layout).to_plotly_json()}


def _escaped(words: str) -> str:
    """Escape a label, since Plotly reads tags and links in it."""
    return escape(words, quote=False)
