"""The page at /metrics/, and its downloads."""
