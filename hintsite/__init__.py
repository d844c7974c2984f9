"""Capability hints and confirmed preferences for chat assistants."""

__version__ = "0.4.0"
