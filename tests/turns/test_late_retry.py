from tests.hints.test_check import TRIP


def test_a_late_retry_of_a_hinted_message_leaves_a_newer_question_open(chat):
    first = chat.turn(TRIP, message_id="m1")
    chat.turn("I always book aisle seats", message_id="m2")
    assert chat.turn(TRIP, message_id="m1") == first
    chat.turn("yes", message_id="m3")
    assert chat.saved_values() == ["aisle seats"]
