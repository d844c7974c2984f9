"""Locks, outages and configuration held in memory, on SQLite and PostgreSQL."""
