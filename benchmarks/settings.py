"""The product's settings, with the baseline's route added."""

from hintsite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline"
