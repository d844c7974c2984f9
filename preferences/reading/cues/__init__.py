"""Finding the words that mark a preference, and ruling out those that are not meant so."""
