"""What both features stand on: users, keys, the global rules and the message."""
