"""One call for each message, which spans both features."""
