"""Queries that count events and proposals."""
