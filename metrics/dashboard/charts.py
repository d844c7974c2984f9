"""Plotly figures. Their colours are names of CSS variables, which the page fills in for its theme."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from html import escape
from typing import Any

import plotly.graph_objects as go

from capabilities.models import ADOPTION_WINDOW
from metrics.dashboard.series import Series
from metrics.edits import Edit
from metrics.figures import interval, percent, points
from metrics.periods import DAY, Period
from metrics.report import Capability, Report
from metrics.tallies import ADOPTION, Measure, Tally

Figure = dict[str, Any]

MIN_AXIS_TOP = 0.05
_INK, _QUIET, _GRID, _PAPER = "var(--body-fg)", "var(--body-quiet-color)", "var(--chart-grid)", "var(--body-bg)"
_AXIS = {"gridcolor": _GRID, "zerolinecolor": _GRID, "automargin": True, "fixedrange": True}
_TONES = {"raises_adoption": "var(--good)", "lowers_adoption": "var(--bad)"}


def over_time(report: Report, measure: Measure, series: Sequence[Series], edits: Sequence[Edit]) -> Figure:
    lines = [_line(each, measure) for each in series]
    top = max([MIN_AXIS_TOP, *(y for line in lines for y in line.y if y)]) * 1.15
    shapes = [_edit_line(day) for day in {edit.day for edit in edits}]
    notes = []
    if measure == ADOPTION and (open_since := (report.now - ADOPTION_WINDOW).date()) < report.period.last:
        shapes.append(_band(max(open_since, report.period.first - DAY), report.period.last + DAY))
        notes.append(_corner_note("still<br>open"))
    return _figure(
        [*lines, _edit_marks(edits, top)],
        height=270,
        shapes=shapes,
        annotations=notes,
        showlegend=len(series) > 1,
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        xaxis=_AXIS | _time_axis(report.period),
        yaxis=_AXIS | {"tickformat": ".0%", "range": [-top / 30, top * 1.04], "nticks": 6},
    )


def funnel(tally: Tally) -> Figure:
    counts = [tally.relevant_messages, tally.hints_shown, tally.adopted_pairs]
    return _bars(["Relevant messages", "Hints shown", "Users who adopted"], counts)


def held_back(reasons: Sequence[tuple[str, int]]) -> Figure:
    return _bars([label for label, _ in reasons], [count for _, count in reasons], colour="var(--chart-muted)")


def lift(capabilities: Sequence[Capability]) -> Figure:
    traces = []
    for row, each in enumerate(capabilities):
        if each.lift and (estimate := each.lift.estimate):
            colour = _TONES.get(each.lift.finding, _QUIET)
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
    names = [_text(each.name) for each in capabilities]
    rows = {"tickvals": list(range(len(names))), "ticktext": names, "range": [len(names) - 0.5, -0.5]}
    zero = {"zerolinecolor": _QUIET, "rangemode": "tozero"}
    return _figure(
        traces,
        height=70 + 44 * len(names),
        xaxis=_AXIS | zero | {"title": {"text": "Points of adoption added", "font": {"size": 12}}},
        yaxis=_AXIS | rows | {"showgrid": False, "zeroline": False, "ticklabelstandoff": 8},
    )


def _line(series: Series, measure: Measure) -> go.Scatter:
    rates = {period: measure.of(tally) for period, tally in series.tallies.items()}
    colour = f"var(--series-{series.colour})" if series.colour else _INK
    return go.Scatter(
        name=_text(series.name),
        x=[period.first + period.days // 2 * DAY for period in rates],
        y=[rate.value for rate in rates.values()],
        hovertext=[
            f"<b>{_text(series.name)}</b>, {period}<br>{_text(percent(rate))} ({rate.part:,} of {rate.whole:,})"
            for period, rate in rates.items()
        ],
        hoverinfo="text",
        mode="lines+markers",
        line={"color": colour, "width": 1.5 if series.colour else 2.5},
        marker={"size": 4 if series.colour else 5},
        zorder=0 if series.colour else 1,
    )


def _edit_marks(edits: Sequence[Edit], height: float) -> go.Scatter:
    by_day: defaultdict[date, list[str]] = defaultdict(list)
    for edit in edits:
        by_day[edit.day].append(f"<b>{_text(edit.hint)}</b>: {_text(edit.summary)}")
    return go.Scatter(
        name="Edits",
        x=list(by_day),
        y=[height] * len(by_day),
        hovertext=["<br>".join(lines) for lines in by_day.values()],
        hoverinfo="text",
        mode="markers",
        marker={"symbol": "diamond", "size": 9, "color": _QUIET},
        showlegend=False,
    )


def _edit_line(day: date) -> Figure:
    line = {"color": _QUIET, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": day, "x1": day, "yref": "paper", "y0": 0, "y1": 0.96, "line": line}


def _band(first: date, last: date) -> Figure:
    look = {"fillcolor": _GRID, "opacity": 0.5, "line": {"width": 0}, "layer": "below"}
    return {"type": "rect", "x0": first, "x1": last, "yref": "paper", "y0": 0, "y1": 1} | look


def _corner_note(text: str) -> Figure:
    return {"text": text, "xref": "paper", "yref": "paper", "x": 1, "y": 0.5, "showarrow": False, "font": {"size": 11}}


def _time_axis(period: Period) -> Figure:
    ticks = {"dtick": 24 * 60 * 60 * 1000} if period.days < 5 else {"nticks": 7}
    label = "%-d %b" if period.days <= 366 else "%b %Y"
    edges = [period.first - DAY, period.last + DAY]
    return {"type": "date", "range": edges, "tickformat": label, "showgrid": False, "tickangle": 0} | ticks


def _bars(labels: list[str], counts: list[int], colour: str = "var(--series-1)") -> Figure:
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
        height=max(20 + 26 * len(labels), 200),
        xaxis={"visible": False, "fixedrange": True, "range": [0, max([1, *counts]) * 1.25]},
        yaxis=_AXIS | {"autorange": "reversed", "showgrid": False, "ticklabelstandoff": 8},
    )


def _figure(traces: Sequence[Any], **layout: Any) -> Figure:
    look = {
        "font": {"color": _QUIET, "family": "var(--font-family-primary)", "size": 12},
        "hoverlabel": {"bgcolor": _PAPER, "font": {"color": _INK}, "align": "left"},
        "paper_bgcolor": "rgba(0, 0, 0, 0)",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": False,
    }
    return {"data": [trace.to_plotly_json() for trace in traces], "layout": go.Layout(look | layout).to_plotly_json()}


def _text(words: str) -> str:
    """Plotly reads tags and links in any label."""
    return escape(words, quote=False)
