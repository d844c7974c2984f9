"""Database helpers for SQLite and PostgreSQL: locks, timeouts, batches and cached configuration."""
