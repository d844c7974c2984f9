"""Capability hints and confirmed preferences for chat assistants."""

__version__ = "0.5.0"
