from django import template
from django.utils.html import format_html

from metrics.measures import rates
from metrics.measures.rates import Estimate, Rate
from metrics.measures.wordings import Wording

register = template.Library()
register.filter(rates.percent)
register.filter(rates.points)
register.filter(rates.interval)


@register.filter
def with_counts(rate: Rate) -> str:
    """A rate as HTML, such as "25.0% 1 of 4"."""
    if not rate.whole:
        return format_html('<span class="quiet">{}</span>', rates.NO_DATA)
    return format_html("{} <small>{}</small>", rates.percent(rate), f"{rate.part:,} of {rate.whole:,}")


@register.filter
def between(estimate: Estimate) -> str:
    """An estimate's interval in percent, such as "10.0% to 20.0%"."""
    return f"{estimate.low:.1%} to {estimate.high:.1%}"


@register.filter
def whole_points(difference: float) -> str:
    """A difference between rates in whole percentage points."""
    return f"{difference * 100:.0f} points"


@register.simple_tag
def interval_bar(estimate: Estimate, wordings: list[Wording], attribute: str) -> str:
    """HTML that draws an estimate as a dot on its interval, on one scale for all the wordings."""
    top = max(interval.high for each in wordings if (interval := getattr(each, attribute)))
    value, low, high = (f"{each / top:.1%}" for each in estimate)
    return format_html('<span class="range" style="--value: {}; --low: {}; --high: {}"></span>', value, low, high)
