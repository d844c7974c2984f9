"""The kinds of sentence that state a preference."""

import pytest

from tests.preferences.reading.shorthand import gist, only, read


def table(*rows):
    return pytest.mark.parametrize(("message", "expected"), rows)


@table(
    ("I adore marzipan", "like: marzipan"),
    ("I'm vegetarian", "like: vegetarian"),
    ("I follow a gluten-free and dairy-free diet", "like: gluten-free and dairy-free diet"),
    ("As a vegan, I avoid honey", "like: vegan; avoid: honey"),
    ("can't stand cilantro", "avoid: cilantro"),
    ("never been a fan of rhubarb", "avoid: rhubarb"),
    ("I would rather cycle than drive", "like: cycle"),
    ("I'm allergic to sesame", "avoid: sesame"),
    ("I'm lactose-intolerant", "avoid: lactose"),
    ("I have a severe walnut allergy", "avoid: walnut"),
    ("I find escape rooms stressful", "avoid: escape rooms"),
    ("I find pottery really relaxing", "like: pottery"),
    ("I only drink kosher wine", "like: kosher wine"),
    ("I refuse to stay at casino resorts", "avoid: casino resorts"),
    ("I'm the kind of person who hates surprises", "avoid: surprises"),
    ("Camping isn't for me", "avoid: Camping"),
    ("What I really love is bebop", "like: bebop"),
    ("I take my coffee black", "like: coffee black"),
    ("I like my coffee black", "like: coffee black"),
    ("please never put me on Spirit", "avoid: Spirit"),
    ("I refuse to use ride-sharing", "avoid: ride-sharing"),
    ("I don't want any pets that shed", "avoid: pets that shed"),
    ("I hate it when hotels charge resort fees", "avoid: when hotels charge resort fees"),
    ("I play tennis. I love it", "like: tennis"),
    ("I'm not all that into opera", "avoid: opera"),
    ("I've never been one for picnics", "avoid: picnics"),
    ("I for one adore turnips", "like: turnips"),
    ("I like very much the old films", "like: old films"),
    ("I drink green tea every day", "like: green tea"),
    ("I'm not eating beef", "avoid: beef"),
    ("I would prefer that you call me Skipper", "like: Skipper"),
    ("Use plain English with me", "like: plain English"),
    ("we keep kosher", "like: kosher"),
    ("we don't eat veal", "avoid: veal"),
    ("don't put me in a middle seat", "avoid: middle seat"),
    ("stop recommending musicals", "avoid: musicals"),
    ("Legroom is my top priority", "like: Legroom"),
    ("I love it when it snows", "like: when it snows"),
    ("I hate how liver tastes", "avoid: how liver tastes"),
    ("I love being a beekeeper", "like: being a beekeeper"),
    ("I like to take my niece to the zoo", "like: take my niece to the zoo"),
    ("I always have my tea black", "like: tea black"),
    ("I am a nurse and love to knit", "like: knit"),
    ("I like everything but celery", "avoid: celery"),
    ("I hate giving speeches", "avoid: speeches"),
    ("I hate waiting in queues", "avoid: waiting in queues"),
    ("I don't like to get up so early", "avoid: get up so early"),
)
def test_people_say_it_in_many_ways(message, expected):
    assert gist(message) == expected


@table(
    ("My van is teal. I love that colour", "like: teal"),
    ("We had to take the ferry, which I hate", "avoid: ferry"),
    ("We went to the aquarium. I love it there", "like: aquarium"),
    ("Board games? I love playing them", "like: Board games"),
    ("Any songs by Kate Bush? I adore her", "like: Kate Bush"),
    ("I painted the shed teal, it's my favourite colour", "like: teal"),
    ("Just had a mocha, my favourite", "like: mocha"),
    ("I was tripped by Sam. I hate him", ""),
)
def test_a_pronoun_stands_for_the_thing_before_it(message, expected):
    assert gist(message) == expected


@table(
    ("save bebop as my favourite genre", "like: bebop"),
    ("my favourite colour is teal", "like: teal"),
    ("Gouda has always been my favorite cheese", "like: Gouda"),
    ("Tuning in to my favourite band, Portishead", "like: Portishead"),
    ("my hobbies include chess, rowing, and baking", "like: chess; like: rowing; like: baking"),
    ("My least favourite vegetable is okra", "avoid: okra"),
)
def test_a_favourite_comes_either_way_round(message, expected):
    assert gist(message) == expected


@table(
    ("Always book me an aisle seat", "like: aisle seat"),
    ("Please always reply in Spanish", "like: Spanish"),
    ("I want you to always use metric units", "like: metric units"),
    ("From now on use Celsius", "like: Celsius"),
    ("From now on never book red-eye flights", "avoid: red-eye flights"),
)
def test_a_standing_instruction_is_a_preference(message, expected):
    assert gist(message) == expected


@table(
    ("i luv jazz", "like: jazz"),
    ("i dont like crème brûlée", "avoid: crème brûlée"),
    ("I don’t like overnight flights", "avoid: overnight flights"),
    ("I can’t stand karaoke", "avoid: karaoke"),
    ("im vegan btw", "like: vegan"),
    ("i alwyas get oat milk", "like: oat milk"),
    ("im alergic to eggs", "avoid: eggs"),
    ("I always prefer window seat yaar", "like: window seat"),
    ("i love love love mochi alot", "like: mochi"),
    ("I LOVE RAMEN", "like: RAMEN"),
    ("i loooove dumplings lol", "like: dumplings"),
    ("i rly h8 olives tbh", "avoid: olives"),
    ("I freaking love burritos 🌯🌯", "like: burritos"),
    ("I ❤️ mochi", "like: mochi"),
    ("i love surfing my board is blue", "like: surfing"),
)
def test_chat_spelling_is_understood(message, expected):
    assert gist(message) == expected


@table(
    ("I don't like overnight flights", "avoid: overnight flights"),
    ("I do not really enjoy buffets", "avoid: buffets"),
    ("I prefer not to use toll roads", "avoid: toll roads"),
    ("I prefer no layovers", "avoid: layovers"),
    ("I prefer avoiding motorways", "avoid: motorways"),
    ("I always avoid buffets", "avoid: buffets"),
    ("I usually skip dessert", "avoid: dessert"),
    ("I usually don't book hostels", "avoid: hostels"),
    ("I like neither gin nor rum", "avoid: gin; avoid: rum"),
    ("I no longer drink cola", "avoid: cola"),
    ("I never fly without my neck pillow", "like: neck pillow"),
    ("I never skip breakfast", "like: breakfast"),
    ("I can't live without espresso", "like: espresso"),
    ("I like tea without sugar", "like: tea without sugar"),
)
def test_negation_sets_the_polarity_and_stays_out_of_the_value(message, expected):
    assert gist(message) == expected


@table(
    ("I always book aisle seats and I never use Spirit", "like: aisle seats; avoid: Spirit"),
    ("I love sushi but hate wasabi", "like: sushi; avoid: wasabi"),
    ("I love tea yet hate coffee", "like: tea; avoid: coffee"),
    ("I like chess, bebop and otters", "like: chess; like: bebop; like: otters"),
    ("i like chess an poker", "like: chess; like: poker"),
    ("I like rowing as well as chess", "like: rowing; like: chess"),
    ("I don't like rowing as well as chess", "avoid: rowing"),
    ("I love cocoa. And waffles.", "like: cocoa; like: waffles"),
    ("I love cocoa. Waffles too!", "like: cocoa; like: Waffles"),
    ("I love cocoa. And waffles?", "like: cocoa"),
    ("I hate buses. I prefer trams.", "avoid: buses; like: trams"),
    ("I dislike sequels, preferring documentaries", "avoid: sequels; like: documentaries"),
    ("I love fruit except bananas", "like: fruit; avoid: bananas"),
    ("I hate vegetables apart from carrots", "avoid: vegetables; like: carrots"),
    ("I like Delta, not United", "like: Delta; avoid: United"),
    ("I love sports, particularly lacrosse and rugby", "like: lacrosse; like: rugby"),
    ("I used to hate olives but now I love them", "like: olives"),
)
def test_each_preference_is_read_in_message_order(message, expected):
    assert gist(message) == expected


@table(
    ("I love fish and chips", "like: fish and chips"),
    ("I love Marks & Spencer", "like: Marks & Spencer"),
    ("I prefer small, quiet hotels", "like: small, quiet hotels"),
    ("I like hotels with a gym and a pool", "like: hotels with a gym and a pool"),
    ("I dislike the look and feel of velvet", "avoid: look and feel of velvet"),
    ("I love tacos. Seriously, I love a taco", "like: tacos"),
    ("I love tea, actually no, I hate tea", "avoid: tea"),
)
def test_one_thing_is_one_preference(message, expected):
    assert gist(message) == expected


@table(
    ("I prefer paperbacks to e-books", "like: paperbacks"),
    ("I like trams because they are quiet", "like: trams"),
    ("I like cider and beer is fine too", "like: cider"),
    ("I don't like tea, only coffee", "avoid: tea"),
    ("I enjoy listening to a bit of Chopin", "like: Chopin"),
    ("I love The Lord of the Rings", "like: The Lord of the Rings"),
    ("I prefer dogs, cats make me sneeze", "like: dogs"),
    ("I like teal, nice and calm", "like: teal"),
    ("I hate driving in the snow", "avoid: driving in the snow"),
    ("I hate going to the barber", "avoid: barber"),
    ("I love LA", "like: LA"),
    ("I love Doctor Who", "like: Doctor Who"),
    ("I like westerns a lot", "like: westerns"),
    ("I prefer Node.js", "like: Node.js"),
    ("I like my steak medium rare", "like: steak medium rare"),
    ("I like thrillers, can you find me one?", "like: thrillers"),
    ("I love 寿司", "like: 寿司"),
)
def test_the_value_is_just_the_thing_in_the_users_own_words(message, expected):
    assert gist(message) == expected


@pytest.mark.parametrize(
    ("message", "value", "qualifier"),
    [
        ("I prefer cocoa every evening", "cocoa", "evenings"),
        ("On long flights, I prefer the aisle", "aisle", "On long flights"),
        ("I never take meetings before 10am", "meetings", "before 10am"),
        ("Don't ever schedule meetings on Fridays", "meetings", "Fridays"),
        ("I like podcasts when I drive", "podcasts", "when I drive"),
        ("I like to swim in the morning", "swim", "mornings"),
        ("I love Kyoto in the fall", "Kyoto", "in the fall"),
        ("I like red wine with dinner", "red wine", "with dinner"),
        ("I like hotels with free breakfast", "hotels with free breakfast", None),
        ("I prefer flights in the morning", "flights in the morning", None),
    ],
)
def test_the_qualifier_says_when_or_where(message, value, qualifier):
    found = only(message)
    assert (found.value, found.qualifier) == (value, qualifier)


@pytest.mark.parametrize(
    "phrase",
    [
        "novels whose heroes are dull",
        "hire cars that are not fully electric or hybrid models",
        "shops that are not well lit and easy to reach",
        "cloud-based tools and services",
        "flights over 3 hours",
        "hotels that cost more than $200",
        "hotels that don't have a lift",
        "cane or bamboo chairs",
        "old castles or forts",
        "ferrets as pets",
        "bars that are known for their noise",
        "vegan, sugar-free baking mixes",
        "organic soap and hair products",
        "sweets and drinks containing aspartame",
    ],
)
def test_a_value_keeps_the_words_that_limit_it(phrase):
    found = only(f"I avoid {phrase}")
    assert (found.value, found.qualifier) == (phrase, None)


@pytest.mark.parametrize(
    ("message", "value", "qualifier"),
    [
        (
            "I avoid coats made from animal fibres like alpaca, mohair, or down",
            "coats made from animal fibres",
            "like alpaca, mohair, or down",
        ),
        (
            "I avoid chores that involve ladders or being on the roof",
            "chores that involve ladders",
            "or being on the roof",
        ),
        (
            "I avoid plays or operas that are more than three hours long",
            "plays or operas more than three hours long",
            None,
        ),
        (
            "I like cabins that have a wood stove and a view of the water",
            "cabins that have a wood stove",
            "and a view of the water",
        ),
        ("I don't drink coffee unless it's decaf", "coffee", "unless it's decaf"),
        ("I like tea but only with milk", "tea", "only with milk"),
    ],
)
def test_the_end_of_a_long_phrase_or_a_condition_is_the_qualifier(message, value, qualifier):
    found = only(message)
    assert (found.value, found.qualifier) == (value, qualifier)


def test_a_phrase_too_long_to_keep_whole_is_not_proposed():
    assert read("I avoid films that are " + "very long and " * 8 + "dull") == []


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("window or aisle?", "window, always", [("like", "window", "seat_preference")]),
        ("Do you usually prefer trains or planes?", "trains", [("like", "trains", "transport")]),
        ("what's your favourite colour?", "teal", [("like", "teal", "favorite_color")]),
        ("Any allergies?", "yeah, shellfish", [("avoid", "shellfish", "seafood")]),
        ("window or aisle?", "window", []),
        ("window or aisle?", "sushi, always", []),
        ("window or aisle?", "not always window", []),
        ("Any allergies?", "nope", []),
        ("I took the window or the aisle.", "window, always", []),
    ],
)
def test_an_answer_to_the_chats_question_counts_if_it_lasts(question, answer, expected):
    assert [(found.polarity, found.value, found.key) for found in read(answer, question)] == expected


def test_one_thing_under_two_qualifiers_is_two_preferences():
    found = read("I love coffee in the morning but I hate coffee at night")
    assert [(each.polarity, each.qualifier) for each in found] == [("like", "mornings"), ("avoid", "nights")]


@pytest.mark.parametrize("message", ["I think I kinda like jazz", "I guess I like jazz", "I like jazz, maybe"])
def test_a_hedge_takes_a_mild_liking_below_the_bar(message):
    assert only(message).confidence < 0.7 < only("I like jazz").confidence


def test_each_hedge_lowers_the_confidence_further():
    plain, one, two = (only(f"{cue} jazz").confidence for cue in ("I love", "I think I love", "I think I kinda love"))
    assert plain > one > two


@table(
    ("Remember that I like jazz", "like: jazz"),
    ("Please remember I don't eat pork", "avoid: pork"),
    ("Can you remember that I prefer trams?", "like: trams"),
    ("I like trams, remember that", "like: trams"),
    ("Keep in mind that I'm left-handed", "like: left-handed"),
    ("Remember that I gave up golf", "like: I gave up golf"),
    ("I forgot to say, my shoe size is 9. Remember that", "like: shoe size is 9"),
    ("Remember that my shoe size is 9", "like: shoe size is 9"),
)
def test_remember_that_is_a_request_with_full_confidence(message, expected):
    assert gist(message) == expected
    assert (only(message).requested, only(message).confidence) == (True, 1.0)


def test_reminiscing_is_no_request():
    assert not only("I remember that I like jazz").requested
