"""The small words of English, by what they do in a sentence."""

from preferences.reading.english.phrases import Phrases, listed

ARTICLES = listed("a an the")
POSSESSIVES = listed("my your his her our their its")
DEMONSTRATIVES = listed("this that these those")
DETERMINERS = ARTICLES | POSSESSIVES | DEMONSTRATIVES | listed("some any all every each no another both")
NUMBERS = listed("one two three four five six seven eight nine ten")
# Small words that can also start the name of a thing: "first class", "no onions".
MODIFIERS = NUMBERS | listed("first second more less no well super pretty other")

FIRST_PERSON = listed("i i'm i'd i've i'll")
OTHER_SUBJECTS = listed("""
    you he she we they you're he's she's we're they're it's that's there's here's what's let's you'll you'd you've
    we've we'll we'd they'll they've they'd it'll he'll she'll how's mine yours
""")
OBJECTS = listed("it them him her me us you yourself")
# Words that point at something in the conversation. A value with one would mean nothing later.
POINTERS = listed("you your yours our him his her this these those here there")
BACK_REFERENCES = listed("that that's which")
STAND_INS = listed("""
    it them me us one ones both either neither all none each other others another same anything everything something
    nothing somebody someone anybody anyone everybody everyone nobody anywhere everywhere somewhere myself yourself
    whatever whichever thing things stuff lot lots some any many much more most less two three former latter first
    second third last next rest kind type sort that this
""")

COPULAS = listed("is are 's")
AUXILIARIES = listed("""
    is are was were am has have had do does did will would can could should shall might must isn't aren't wasn't
    weren't don't doesn't didn't won't wouldn't can't couldn't shouldn't haven't hasn't ain't
""")
NEGATIONS = listed("not never no don't doesn't didn't won't wouldn't can't couldn't isn't haven't hardly")
QUESTION_WORDS = listed("what why how who whom whose when where which whether")
RELATIVES = listed("that which who whose where")
TIME_CONJUNCTIONS = listed("when whenever while")

JOINERS = listed("and or nor , / plus")
CONJUNCTIONS = listed("and but so yet or")
SENTENCE_ENDS = frozenset(".!?\n。")

# After these, "and" usually starts the next thing: "walks on the beach and pizza".
PLACE_PREPOSITIONS = listed("in on at to by from near around outside inside into through across along under via")
PREPOSITIONS = PLACE_PREPOSITIONS | listed("""
    of with without for about like between during before after than over within against involving featuring containing
    including requiring
""")
PARTICLES = listed(
    "out up off down away back home alone early late together abroad solo light fast well outside inside"
)

# May stand inside a cue: "I really don't much like".
INTENSIFIERS = listed("""
    just also still too even so very quite much rather always usually often do all kinda sorta sometimes somewhat
    almost now def super simply pretty sure fucking fuckin freaking freakin frickin effing damn lowkey highkey legit
""")
HEDGES = Phrases("""
    i think, i guess, i suppose, i reckon, i feel like, not sure, maybe, perhaps, probably, possibly, might, kinda,
    sorta, kind of, sort of, somewhat, sometimes, occasionally, slightly
""")
INTERJECTIONS = listed("""
    lol lmao haha hehe omg oh ah wow yeah yes yep nope ok okay well hey hi hello please thanks thank btw tbh imo fyi
    ugh hmm um uh lah leh lor liao sia meh eh bro dude yum yay xd anyway honestly actually personally
    yaar bhai bruh innit fr ngl tbf ofc lmfao imho unfortunately sadly apparently
""") | {"a lot"}  # As "alot" is respelt.

# Each of these closes the phrase that names the thing.
CLAUSE_OPENERS = Phrases("""
    but, because, since, so, as, although, though, however, yet, if, unless, until, till, except, whereas, then,
    due to, owing to, thanks to, out of, in order, no matter, regardless, despite, even, especially, particularly,
    preferably, mainly, mostly, specifically, other than, let alone, not, for example, for instance, for their, for its,
    for the, for a more, for being, for some reason, for health, for ethical, for religious, for environmental,
    for personal, for safety, for better, for fear, and all, and stuff, and such, and so on, or so, or something,
    or anything, etc, apart from
""")
COMPARISONS = Phrases("""
    over, rather than, instead of, more than, better than, than, versus, vs, as opposed to, compared to, compared with
""")
AFTERTHOUGHTS = Phrases("""
    too, also, a lot, a whole lot, a bit, a little bit, a ton, very much, that much, much, sm, the most,
    most of, the best, best of all, instead,
    anymore, any more, at all, either, again, myself, now, nowadays, these days, lately, right now, currently,
    sometimes, often, always, usually, never, ever, forever, really, definitely, generally, typically, obviously,
    seriously, totally, absolutely, entirely, completely, altogether, whatsoever, exclusively, regularly, occasionally,
    greatly, dearly, immensely, maybe, probably, in general, of course, for sure, for fun, for me, for a living,
    for life, to death, to bits, to be honest, believe it or,
    with a passion, at all costs, like crazy, like the plague, by far,
    hands down, all the time, all day, of all time, of all, of any kind, of any sort, in any form, in the world,
    in particular, in my spare, in my free, on my free, during my free, in my down, from now on, going forward,
    from here on, from here on out, permanently, as well, by the way, for the record, just so you know,
    in future, in the future, when possible, whenever possible, where possible, wherever possible, when i can,
    whenever i can, every time, by default, just for, just this, just now, just not, la
""")
# Dropped from the front of a value.
LEAD_INS = Phrases("""
    a, an, the, some, any, all, most, only, just, both, either, mostly, mainly, also, really, very, even, especially,
    exclusively, strictly, definitely, probably, maybe, always, usually, still, currently, actually, simply, almost,
    pretty much, absolutely, me some, me a, a good, a nice, a lot of, lots of, plenty of, a bit of, a little, a cup of,
    a glass of, a variety of, kind of, kinds of, type of, types of, sort of, sorts of, form of, forms of, every kind of,
    many kinds of, many types of, different kinds of, different types of, all things, idea of, thought of, concept of,
    challenge of, thrill of, rush of, feeling of, everything about, a lot of different, lots of different,
    all of, most of, any of, the occasional, just about, very much,
    use of, alternatives like, options like, things like, stuff like, things such as, anything with, anything that is,
    anything related to, anything to do with, nothing but, too much, the color, the colour, color of, :
""")
