"""Verbs, adjectives and set phrases, by what they say about a preference. Things themselves are in categories.toml."""

from preferences.reading.english.phrases import Phrases, listed

# What matters is their object: "book aisle seats" is about aisle seats.
CHOOSING = listed("""
    book choose pick order request select opt stick use eat drink wear buy purchase watch listen play stay fly travel
    visit shop consume rent sit pay read drive ride prefer like love enjoy want suggest recommend offer serve support
    participate engage attend include incorporate follow stream consider reply respond schedule trust own
    dine
""")
# The same, but in so many idioms that the object must be familiar: "get the window seat", not "get lost".
LIGHT = listed("get have take go do be make see put give send show keep bring carry pack add reserve touch hear")
# A habit whatever follows.
DOING = listed("""
    sleep wake cook bake run jog walk swim bike cycle hike exercise work study meditate smoke commute nap shower
    call text email message phone tip dress volunteer
""")
# A preference with no object: "I love to read".
PASTIMES = DOING | listed("eat drink read travel fly drive ride shop")
# Kept before a single word, where they say half of it: "ride horses".
TELLING = listed("read drive ride")
# Thoughts, speech and mishaps, which nobody chooses.
UNCHOSEN = listed("""
    think know believe say tell admit ask feel wonder forget remember lose miss mean understand realize realise
    imagine hope wish expect seem sound end worry mind mention bother disappoint interrupt burst break thank agree
    disagree doubt fail need let become happen notice assume pretend hurt cry die kill struggle regret
    complain apologize inform point intend care manage burn drop spill fall ruin mess screw waste crash lack laugh
""")
# Set phrases whose verb would otherwise pass for a choice.
IDIOMS = Phrases("""
    run late, run out, run into, take care, take things, pay attention, get on, get stuck, get lost, go wrong, make it,
    make mistakes, look forward, sleep through, have to, have trouble, have time, have fun, have a good, have a great
""")
FEELING = listed("like love hate prefer enjoy dislike avoid want need opt favor choose")
# What someone who writes "I like to" for "I'd like to" wants done.
ERRANDS = listed("""
    find search look check save reserve transfer cancel confirm change shift move set turn book rent leave pick
    schedule add remove delete open close contact proceed continue depart return arrive purchase order
""")
VERBS = CHOOSING | LIGHT | DOING | UNCHOSEN | FEELING | ERRANDS
VERBS |= listed("""
    try help live spend meet talk learn teach write sing draw relax hang come start stop own grow
    build collect sell maintain reduce prevent ensure protect minimize improve accommodate promote unwind pass cope
    wait seek rely focus explore refuse skip require tend plan
""")
IRREGULAR_PAST = listed("""
    was were had did went got said thought knew felt took made saw ate drank bought flew wore came gave told found
    left lost met paid ran sat slept spent won wrote been seen done gone heard meant understood forgot kept chose
    drove rode woke brought caught taught grew eaten taken flown broke fell began became gotten broken stolen sold torn
    known written
""")
REPORTING = listed("""
    say says said saying tell tells told telling think thinks thought claim claims claimed assume assumes assumed
    believe believes believed insists insisted wrote writes texted asked asks mean means meant reckons swears replied
    yelled shouted goes quote mention mentioned
""")
SUPPOSING = Phrases("""
    if, unless, whether, suppose, supposing, imagine, pretend, pretending, wish, hope, doubt, assuming, until, when,
    whenever, as though, let's say, in case, act like, all, titled, called, named
""")
DICTATING = listed("say tell text message email write type post tweet translate repeat spell")
UNDERMINING = listed("barely hardly scarcely rarely previously formerly originally supposedly allegedly")
DENYING = Phrases("not that, not like, not because, not true, not true that, not sure, not sure that, not as if")

ADJECTIVES = listed("""
    good bad great nice cool fun new old big small large little long short high low hot cold warm quiet loud noisy busy
    cheap free simple plain easy hard soft bright dark light heavy strong mild fresh clean dirty modern traditional
    natural local private public early late fast slow quick brief direct tall tiny huge wide narrow thick thin firm
    tight loose bold rich sweet cozy cosy calm open remote rural urban formal casual minimal compact sleek intimate
    authentic unique classic artificial synthetic physical digital practical neutral vibrant elegant extra real raw
    flashy trendy fancy greasy oily creamy crispy crunchy healthy lengthy bulky sturdy lightweight clear concise
    independent historic scenic romantic upbeat lively vintage rustic smooth wet dry humid sunny rainy black white
    organic herbal hybrid electric straightforward severe far
""")
# A verdict or a state, which is no thing to like: "my favourite mug is broken".
STATES = listed("""
    good bad great nice cool fun fine awesome amazing best better worst worse right wrong sure gone over dead sick ill
    back ready full empty out off up down away available missing dirty wet late early new old different true happy sad
    sorry glad hard easy expensive cheap open busy so too not no terrible awful enough far well like about
""")
PEOPLE = listed("""
    people person man men woman women guy guys girl girls boy boys lady ladies folks friend friends family wife
    husband mom mum dad mother father parents sister brother son daughter kid kids children child baby babe boyfriend
    girlfriend partner aunt uncle cousin grandma grandpa niece nephew coworker colleague boss teacher neighbor
    neighbour roommate ex dear darling dearie sweetheart sweetie humans everyone student professor customer
""")
# Nouns that name no thing to remember: "I love the idea".
ABSTRACT = listed("""
    idea ideas way fact thought point part attitude enthusiasm energy spirit optimism comment post answer question
    response reply plan suggestion option choice name look sound feeling life world time day moment chance situation
    problem reason word words phrase joke title username pic picture photo video gif thread sub subreddit edit ending
    concept approach effort honesty confidence logic analogy place song show movie game story job help attention
    luck truth advice example reference result offer deal price
""")
# What the next word is the name of: "the show Friends".
WORKS = listed("show series movie film song album book game band")
DUTIES = listed("homework work chores housework laundry studying revision emails calls responsibilities")
AIDS = listed("wheelchair cane crutches walker scooter aid aids inhaler")
# The kinds of favourite that can be something done: "my favourite hobby is whittling".
PURSUITS = listed(
    "hobby hobbies thing things activity activities sport pastime pass past passion exercise workout way chore"
)

WEEKDAYS = listed("monday tuesday wednesday thursday friday saturday sunday")
SEASONS = listed("summer winter spring autumn fall")
TIMES = WEEKDAYS | SEASONS | listed("morning afternoon evening night weekend weekday weeknight holiday")
# There is only one of each, so "the rain" is rain in general.
UNIQUE = SEASONS | listed("""
    rain sun sunshine sunset sunrise snow wind heat cold dark moon sky internet weather quiet silence warmth humidity
    fog wilderness
""")
WEATHER = listed("rains snows storms raining snowing sunny rainy cloudy windy humid cold hot warm")
OCCASIONS = TIMES | listed("""
    day week month year noon midnight bed bedtime breakfast lunch dinner supper brunch dessert meal work home office
    flight plane trip journey drive commute vacation travel business hotel restaurant meeting workout gym party
    train haul stay occasion bus cinema theatre theater concert stadium
""")
# Ties a statement to one occasion.
FOR_NOW = Phrases("""
    today, tonight, tomorrow, for now, just now, this time, this once, for once, this trip, this flight, this stay,
    this booking, this one, this order, this meal, this visit, this week, this weekend, this month, this morning,
    this afternoon, this evening, this monday, this tuesday, this wednesday, this thursday, this friday, this saturday,
    this sunday, next week, next weekend, next month, next monday, next tuesday, next wednesday, next thursday,
    next friday, next saturday, next sunday, for this, for a change, at the moment, later, asap, someday, one day,
    that day, in this case, temporarily
""")
BYGONE = Phrases("""
    used to, back then, back when, as a kid, as a child, when i was, ago, yesterday, last night, last week, last year,
    last time, growing up, in the past
""")
FROM_NOW_ON = Phrases("""
    always, from now on, from here on, going forward, in future, in the future, every time, by default, in general,
    permanently
""")
JOKING = Phrases("just kidding, jk, just joking, / s, said no one, said nobody, yeah right, sarcasm")
GREETINGS = Phrases("good morning, good afternoon, good evening, good night, take care, see you, talk soon")
# How something is made or served: "my steak rare".
SERVED = listed("rare medium done neat spicy scrambled decaf runny crisp straight sunny-side")
DENIALS = Phrases("don't, do not, can't, won't, not, never")
TRYING = Phrases("try to, tend to, make sure to, ever")
DEGREES = listed("big huge massive major total real true serious avid lifelong diehard die-hard die hard great good")
# Words after which "to" is no comparison.
TAKES_TO = listed("""
    go listen travel travelling walk drive fly cycle bike stick talk speak speaking close next access trips flights
    related approach approaches due up how visits exposure proximity similar not easy things places ways me able
""")
# Verbs that say nothing of the category, though they are spelled like words that do.
NEUTRAL = listed("book show order pack support")
