import pytest

from hintsite.language.feedback import Feedback
from hintsite.language.text import Text

SAID = {
    Feedback.COMPLAINT: [
        "stop suggesting trip stuff",
        "STOP SUGGESTING THAT",
        "ugh can you please stop recommending that?",
        "I told you to stop suggesting that",
        "could you not suggest that",
        "don’t suggest trips",
        "not interested, stop offering",
        "enough with the calendar stuff",
        "these tips are so annoying",
        "why do you keep suggesting this",
        "i didn't ask",
        "stop suggesting hotels",
        "stop suggesting the trip planner",
        "stop suggesting i connect my calendar",
        "stop telling me that",
        "that's annoying",
    ],
    Feedback.OPT_OUT: [
        "no more tips",
        "stop suggesting stuff",
        "ugh can you please stop recommending stuff?",
        "pls quit suggesting things to me",
        "don't suggest anything again",
        "no more hints please",
        "quit it with the suggestions",
        "can you turn the hints off",
        "I'd like to turn off hints",
        "don't send me any more tips, thanks",
        "i want to opt out of suggestions",
        "stop suggesting that. no more tips!",
    ],
    Feedback.OPT_IN: ["tips on", "turn hints back on", "you can give me tips again", "i'd like the hints back"],
    Feedback.STOP_ASKING: [
        "stop asking",
        "don't ask me again",
        "please stop asking me to save things",
        "no more questions about my preferences",
    ],
    Feedback.RESUME_ASKING: ["you can ask again", "ok start asking about my preferences again"],
    None: [
        "can we stop in Paris",
        "any tips on packing?",
        "no more tips for that waiter",
        "tips on saving money",
        "stop the music",
        "stop suggesting sushi places",
        "can you stop suggesting expensive hotels",
        "give me a hint",
        "my mom won't stop suggesting recipes",
        'he said "stop suggesting that" and left',
        "don't stop suggesting things",
        "don't suggest seafood restaurants",
        "how do i turn off suggestions in chrome",
        "should i stop asking her out",
        "i didn't ask her out",
    ],
}


@pytest.mark.parametrize(("kind", "message"), [(kind, message) for kind in SAID for message in SAID[kind]])
def test_what_is_said_about_hints_and_questions_is_told_apart(reader, kind, message):
    assert reader.read(Text.of(message)) == kind


def test_feedback_counts_at_either_end_of_a_long_message_but_not_deep_inside(reader):
    story = "It rained all day. " * 100
    assert reader.read(Text.of(f"No more tips. {story}")) == Feedback.OPT_OUT
    assert reader.read(Text.of(f"{story}No more tips.")) == Feedback.OPT_OUT
    assert reader.read(Text.of(f"{story}No more tips. {story}")) is None
