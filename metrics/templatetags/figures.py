from django import template

from metrics import figures

register = template.Library()
register.filter(figures.percent)
register.filter(figures.points)
register.filter(figures.interval)
