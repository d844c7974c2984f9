"""The process that serves: its workers, bodies and probes."""
