"""Configuration as code: everything that staff tune, as one file."""
