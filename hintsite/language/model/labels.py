"""What the model can say about a message. training/data/README.md defines each name."""

STATED = ("like", "avoid")
ENDED = ("given_up", "allowed")  # A liking that has ended, and an avoidance that has.
THINGS = (*STATED, *ENDED)
DETAILS = ("limit", "owner")
ROLES = (*THINGS, *DETAILS, "subject", "value")
TAGS = ("none", *ROLES)

NEEDS = ("allergy", "intolerance", "medical", "diet", "access")
KINDS = ("taste", "style", *NEEDS)

ANSWERS = ("yes", "all", "no", "unsure", "edit", "replace", "keep_both", "more")
REQUESTS = ("list", "forget", "forget_all", "undo", "remember")
FEEDBACK = ("tips_off", "tips_on", "stop_asking", "resume_asking")
LABELS = (*ANSWERS, *REQUESTS, *FEEDBACK, "changed", "corrected", "distress")
