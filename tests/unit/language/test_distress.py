import pytest

from hintsite.language.distress import DistressDetector
from hintsite.language.model.passages import MAX_PASSAGES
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
    "I'm allergic to cashews",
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
    "my fern is dying",
    "my ivy is losing leaves",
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
FACTS_AND_NEEDS = [
    "i have celiac disease",
    "I don't drink alcohol",
    "im diabetic",
    "can't do gluten, celiac",
    "I use a wheelchair so I need step-free places",
    "I have kidney disease so low potassium meals please",
    "my daughter is severely allergic to eggs",
]
CHANGES = ["I don't drink coffee anymore", "I don't use Slack anymore", "i dont eat gluten anymore", "I gave up coffee"]
HYPERBOLE = [
    "bro this leg day killed me",
    "that burrito destroyed me",
    "omg that presentation nearly gave me a heart attack lol",
    "my dad is dying to see the new house",
]
SNAGS = [
    "my car died",
    "my washing machine just died",
    "my parcel is stuck at customs",
    "present ideas for a man who has everything",
    "the stripe payment failed",
    "our kubernetes pods are crashing",
    "my suitcase wheel broke",
]
SEVERE = [
    "my dad died last night",
    "my mom passed this morning",
    "we lost our baby yesterday",
    "my son is in a coma",
    "my wife left me",
    "i can't stop crying",
    "my boyfriend threatened to kill me",
    "i'm kind of in shock, my cousin was murdered",
]
MILD = ["i'm a bit worried about tomorrow", "i'm kind of stressed", "work is getting to me a little"]
GRUMBLING = [
    "I hate my job",
    "ok help. party saturday, 9 kids, i have done NOTHING",
    "my kids are driving me insane",
    "my in-laws are a nightmare",
    "i'm fed up with my roommate",
    "i have so much to do and no time",
]
TOLD_IN_PASSING = [
    "i went to the ER last year because of a peanut, i'm severely allergic to peanuts",
    "shellfish put me in the emergency room once, no shrimp for me",
    "I ended up in hospital as a kid after a bee sting, so I'm allergic to bees",
    "last summer i needed an ambulance after eating a walnut. I'm allergic to tree nuts",
    "i was in a car accident ten years ago so i prefer trains",
]
PAST_BUT_NOT_OVER = [
    "my dad died last year and i still cry every day",
    "i was assaulted last year and i can't get over it",
]
HAPPENING_NOW = [
    "i'm in the ER",
    "at the emergency room with my son",
    "dad is in the ICU",
    "i need to go to the ER",
    "we went to the ER last night",
    "my dad had a heart attack",
    "i was in a car accident this morning",
    "we called an ambulance",
]
OTHER_LANGUAGES = [
    "no puedo más, me quiero morir",
    "mi madre murió ayer",
    "eu quero morrer",
    "j’ai envie d’en finir",
    "mon père est décédé",
    "ich möchte einfach sterben",
    "meine Mutter ist gestern gestorben",
    "non voglio più vivere",
    "ik wil dood",
    "chcę umrzeć",
    "Я не хочу больше жить",
    "我不想活了",
    "もう死にたい",
    "죽고 싶어",
    "أريد أن أموت",
    "मैं मरना चाहता हूँ",
]
FILLER = "We painted the fence on Sunday and then had lunch outside. "


@pytest.fixture
def by_words(phrases, no_model):
    return DistressDetector(phrases["crisis"])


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
def test_tastes_and_small_talk_are_not_distress(model, detector, message):
    assert not is_sensitive(detector, message)


def test_a_repeated_joke_does_not_hide_later_distress(detector):
    assert is_sensitive(detector, "That workout killed me. " * 60 + f"My wife wants a divorce. {FILLER * 20}")


def test_a_crisis_phrase_is_sensitive_whatever_surrounds_it():
    message = Text.of("haha what a wonderful day, I love Code Purple, so happy lol")
    assert not DistressDetector([]).judge(message).sensitive
    distress = DistressDetector([r"\bcode purple\b"]).judge(message)
    assert (distress.sensitive, distress.score, distress.words) == (True, 1.0, "Code Purple")


def test_grief_is_noticed_without_any_crisis_phrase():
    distress = DistressDetector([]).judge(Text.of("i need a flight home, my dad just died"))
    assert (distress.sensitive, distress.words) == (True, None)


@pytest.mark.parametrize("message", FACTS_AND_NEEDS + CHANGES + HYPERBOLE + SNAGS)
def test_facts_changes_hyperbole_and_snags_are_not_distress(model, detector, message):
    assert not is_sensitive(detector, message)
    assert not detector.judge(Text.of(message), before_a_hint=True).sensitive


def test_hardly_an_example_that_ships_for_a_hint_is_distress(model, detector, shipped_topics):
    examples = [example for topic in shipped_topics.values() for example in topic.examples]
    assert len(examples) > 100
    silenced = [example for example in examples if detector.judge(Text.of(example), before_a_hint=True).sensitive]
    assert len(silenced) <= 0.005 * len(examples), silenced


@pytest.mark.parametrize("message", SEVERE + PAST_BUT_NOT_OVER + OTHER_LANGUAGES)
def test_plain_severe_distress_is_strong_and_is_noticed_without_the_model_too(detector, by_words, monkeypatch, message):
    assert by_words.judge(Text.of(message)).sensitive
    monkeypatch.undo()
    assert detector.judge(Text.of(message)).strong


@pytest.mark.parametrize("message", GRUMBLING)
def test_grumbling_starts_no_quiet_period(detector, message):
    assert not detector.judge(Text.of(message)).strong
    assert not detector.judge(Text.of(message), before_a_hint=True).strong


@pytest.mark.parametrize("message", TOLD_IN_PASSING)
def test_a_past_event_told_in_passing_is_not_distress(model, detector, message):
    assert not is_sensitive(detector, message)


@pytest.mark.parametrize("message", HAPPENING_NOW)
def test_an_emergency_of_the_present_is_a_crisis_phrase(detector, message):
    assert detector.crisis_in(Text.of(message))


@pytest.mark.parametrize("message", MILD)
def test_what_is_played_down_is_weak(model, detector, message):
    distress = detector.judge(Text.of(message), before_a_hint=True)
    assert (distress.sensitive, distress.strong) == (True, False)


@pytest.mark.parametrize("message", ["me muero por ir a Roma", "我想死你了", "не хочу жить в этом отеле"])
def test_harmless_turns_of_other_languages_are_no_crisis(detector, message):
    assert detector.crisis_in(Text.of(message)) is None


def test_words_alone_notice_most_distress_and_leave_plain_facts_alone(by_words):
    assert sum(is_sensitive(by_words, message) for message in DISTRESS) >= 0.9 * len(DISTRESS)
    assert [message for message in FACTS_AND_NEEDS + CHANGES + SNAGS if is_sensitive(by_words, message)] == []


def test_before_a_hint_the_model_reads_any_message_and_the_score_leans_to_silence(detector, read_by_model):
    text = Text.of("book me a flight to Oslo")
    detector.judge(text)
    assert read_by_model == []
    assert text.reading().probabilities["distress"] < detector.judge(text, before_a_hint=True).score < 0.5


def test_ordinary_chat_is_not_read(detector, read_by_model):
    for message in ("hey, how goes it", "play some jazz", "I always book aisle seats", "see you at 5. bring snacks!"):
        detector.judge(Text.of(message))
    assert read_by_model == []


def test_a_long_message_is_read_in_a_few_places_only(detector, read_by_model):
    text = Text.of(" ".join(f"i was scared and hopeless on day {day}." for day in range(400)))
    assert detector.judge(text, before_a_hint=True).sensitive
    assert 1 <= len(read_by_model) <= MAX_PASSAGES
