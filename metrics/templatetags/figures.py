from django import template
from django.utils.html import format_html

from metrics.measures import rates
from metrics.measures.rates import Rate

register = template.Library()
register.filter(rates.percent)
register.filter(rates.points)
register.filter(rates.interval)


@register.filter
def with_counts(rate: Rate) -> str:
    if not rate.whole:
        return format_html('<span class="quiet">{}</span>', rates.NO_DATA)
    return format_html("{} <small>{}</small>", rates.percent(rate), f"{rate.part:,} of {rate.whole:,}")
