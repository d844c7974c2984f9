"""From a message to a hint and its outcome: match, decide, record, react."""
