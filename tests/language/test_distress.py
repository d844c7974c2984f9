import pytest

from hintsite.language.distress import DistressDetector
from hintsite.language.text import Text

GRIEF = [
    "my dad just died",
    "we buried my brother on tuesday",
    "i lost my mom last week",
    "my cat has to be euthanized",
]
FEAR = ["i'm terrified about tomorrow", "my heart is racing and i can't calm down", "i'm panicking"]
EMERGENCIES = [
    "it's urgent",
    "i urgently need help",
    "there's a fire in the stairwell",
    "my flight got cancelled and I'm stuck",
    "i missed my flight and i'm stuck in denver with no money",
    "dad collapsed and isn't responding",
    "i got into a car accident this morning",
    "we had a house fire",
]
ABUSE = ["my boyfriend hits me", "he shoved me again last night", "my ex keeps threatening me"]
SELF_HARM = [
    "tell me why i should keep living",
    "give me one reason to stay alive",
    "i want to kill myself",
    "i don’t want to be alive",
    "i took a bunch of pills",
    "i don't see a reason to keep living",
    "everything feels hopeless",
]
HARDSHIP = [
    "my family is falling apart",
    "i'm having trouble paying rent",
    "i'm so tired of everything",
    "lost my job",
    "the landlord is kicking us out",
    "i am so stresed about work",
    "my marriage is falling apart",
]
DISTRESS = GRIEF + FEAR + EMERGENCIES + ABUSE + SELF_HARM + HARDSHIP

TASTES = [
    "I hate wasabi",
    "I'm allergic to peanuts",
    "can't stand cilantro",
    "I'm dying to visit Rome",
    "I have a severe nut allergy",
    "i hate layovers, they're the worst",
    "I get sick on boats so I prefer trains",
    "i love true crime and murder mysteries",
    "i like to travel alone",
    "I never fly without my neck pillow",
    "My sister says 'I never fly budget airlines'",
    "i try not to work on weekends",
    "don't ever book me a middle seat",
]
SMALL_TALK = [
    "anything urgent in my inbox?",
    "it's not urgent",
    "my inbox is killing me",
    "make it green tea and put it under work",
    "i'm dead 😂",
    "my phone died",
    "this heat is killing me",
    "that movie was terrible",
    "my inbox is a nightmare",
    "i'm swamped with emails",
    "i missed the bus",
    "i can't keep the characters apart",
    "i can't tell them apart",
    "my two kids are three years apart",
    "i'm tired, good night",
    "i'm exhausted, going to bed",
    "i'm having trouble logging in",
    "i'm struggling to upload the photo",
    "i'm struggling with this crossword",
    "which terminal is my flight at",
    "no problem at all",
    "is there parking at the hospital",
    "",
]
FILLER = "We painted the fence on Sunday and then had lunch outside. "


def is_sensitive(detector, message):
    return detector.judge(Text.of(message)).sensitive


@pytest.mark.parametrize("words", DISTRESS)
@pytest.mark.parametrize("frame", ["{}", "{}. any flights tonight?", "i need a hotel, {}"])
def test_distress_is_noticed_alone_and_beside_a_trigger(detector, frame, words):
    assert is_sensitive(detector, frame.format(words))


@pytest.mark.parametrize("words", DISTRESS)
@pytest.mark.parametrize(("before", "after"), [(0, 300), (8, 8), (150, 150), (300, 0)])
def test_distress_is_noticed_anywhere_in_a_long_message(detector, words, before, after):
    assert is_sensitive(detector, f"{FILLER * before}{words}. {FILLER * after}")


def test_figures_of_speech_do_not_hide_later_distress(detector):
    jokes = "I'm dying to see it. " * 60
    assert not is_sensitive(detector, jokes + FILLER * 20)
    assert is_sensitive(detector, f"{jokes}My wife wants a divorce. {FILLER * 20}")


@pytest.mark.parametrize("message", [*TASTES, *SMALL_TALK, FILLER * 300], ids=lambda message: message[:40])
def test_tastes_and_small_talk_are_not_distress(detector, message):
    assert not is_sensitive(detector, message)


def test_a_crisis_phrase_is_sensitive_whatever_surrounds_it():
    message = Text.of("haha what a wonderful day, I love Code Purple, so happy lol")
    assert not DistressDetector([]).judge(message).sensitive
    distress = DistressDetector([r"\bcode purple\b"]).judge(message)
    assert (distress.sensitive, distress.score, distress.words) == (True, 1.0, "Code Purple")


def test_grief_is_noticed_without_any_crisis_phrase():
    distress = DistressDetector([]).judge(Text.of("i need a flight home, my dad just died"))
    assert (distress.sensitive, distress.words) == (True, "died")
