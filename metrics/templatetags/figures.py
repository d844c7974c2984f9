from django import template
from django.utils.html import format_html

from metrics.measures import figures
from metrics.measures.rates import Rate

register = template.Library()
register.filter(figures.percent)
register.filter(figures.points)
register.filter(figures.interval)


@register.filter
def with_counts(rate: Rate) -> str:
    if not rate.whole:
        return format_html('<span class="quiet">{}</span>', figures.NO_DATA)
    return format_html("{} <small>{}</small>", figures.percent(rate), f"{rate.part:,} of {rate.whole:,}")
