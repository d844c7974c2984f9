"""The grammar that the reader knows."""
