# What both clients do alike. Names are in Python's spelling. A step is one of:
#
#   CALL: {arguments}   On the client, or on an earlier result, as in `turn.join`. It may have
#                       `gives` or `raises` (fields left out are not compared), and `as` to name its result.
#   serve               The stub's answers by route, one for each request; the last repeats.
#   sent, sent_paths    All that the stub has had.
#   sent_alike          So many tries, with one body and one id.
#   wait_for            So many requests, with no further call.
#   reported            Closes the client. These are all its reports of undelivered messages.
#   told_of_threads     Closes the client. These are all its reports of questions sent and messages missed.
#   pause               Seconds, as a person takes to read.
#   logged, never_logged
#
# `$name.field` is part of a result, a column of `for_each`, or a new `$user` or `$other_user`.

parts:
  - &hinting
    hint: {id: "1", capability: trip_planner, text: a hint}
    reason: shown
    candidates: []
    bubbles: [a hint]
    handled: false
    asks: false
    proposals: []
  - &asking {<<: *hinting, hint: null, bubbles: [Saved., "Remember this too?"], asks: true, question_id: q1}
  - &proposing {proposals: [], why_not: null, bubbles: ["Remember tea?"], question_id: q2}
  - &recorded {recorded: true}
  - &m1 {user_id: u1, message_id: m1}
  - &hi {message: hi, <<: *m1}
  - &slow_down {status: 429, code: rate_limited, retry_after: 1}
  - &stay_away {status: 429, code: rate_limited, retry_after: 60}
  - &trip {message: planning a vacation to italy, user_id: $user}
  - &trip_hint "btw i can help plan trips if u want - just say 'plan a trip'"
  - &aisle {message: I always book aisle seats, user_id: $user}
  - &agree {message: "yes", user_id: $user}

stub:
  # Failing open

  a bad answer gives nothing, and is reported and logged without secrets:
    for_each:
      hangs up: {fault: hang_up, cause: Unavailable}
      not JSON: {fault: {text: my private words}, cause: BadResponse}
      not an object: {fault: [my private words], cause: BadResponse}
      a field missing: {fault: {}, cause: BadResponse}
      a wrong type: {fault: {<<: *hinting, hint: my private words}, cause: BadResponse}
      a redirect: {fault: {text: "", status: 307, headers: {Location: /elsewhere}}, cause: status 307}
      a proxy's page: {fault: {text: my private words, status: 502}, cause: status 502}
      "400": {fault: {status: 400, message: my private words, field: locale}, cause: "status 400, field locale"}
      "401": {fault: {status: 401, code: unauthorized, message: my-secret-key}, cause: the key is unknown or revoked}
      "403": {fault: {status: 403, code: forbidden}, cause: "Forbidden: status 403, the key lacks the chat scope"}
    steps:
      - serve: {turns: [$fault], hints/check: [$fault]}
      - {turn: {message: my private words, <<: *m1}, gives: null}
      - {check_for_hint: {message: my private words, user_id: u1, message_id: m2}, gives: null}
      - reported: [*m1, {user_id: u1, message_id: m2}]
      - logged: The chat goes on without /turns
      - logged: The chat goes on without /hints/check
      - logged: $cause
      - never_logged: [my private words, my-secret-key]

  an answer that never ends holds up neither the chat nor closing:
    settings: {chat_timeout: 0.1, timeout: 3600}
    for_each: {silence: {fault: never_answer}, a drip: {fault: drip}}
    steps:
      - serve: {turns: [$fault], hints/events: [$fault]}
      - {turn: *hi, gives: null}
      - close:
      - logged: No answer came within 0.1 seconds
      - logged: Closing without reporting what became of 1 messages

  an argument that cannot be sent gives nothing:
    steps:
      - {turn: {<<: *hi, is_gruop: true}, gives: null}
      - {check_for_hint: {<<: *hi, is_gruop: true}, gives: null}
      - sent: {turns: [], hints/check: []}
      - logged: There is no such argument

  a failed dry run reports nothing:
    steps:
      - serve: {turns: [hang_up]}
      - {turn: {<<: *hi, dry_run: true}, gives: null}
      - reported: []
      - told_of_threads: []

  a failed message is reported in its thread, unless that is a group:
    steps:
      - serve: {turns: [{status: 400}]}
      - {turn: {<<: *hi, conversation_id: t1}, gives: null}
      - {turn: {message: hi, user_id: u2, is_group: true}, gives: null}
      - told_of_threads: [{user_id: u1, conversation_id: t1, what: missed}]

  # Retries

  every try of a message has the same id and time:
    steps:
      - serve: {turns: [hang_up, {status: 503}, *hinting]}
      - {turn: {message: hi, user_id: u1}, gives: {bubbles: [a hint]}}
      - sent_alike: {turns: 3}
      - reported: []

  the third try is the last:
    steps:
      - serve: {hints/check: [hang_up, hang_up, {status: 503}, *hinting]}
      - {decide_hint: {message: hi, user_id: u1}, raises: {type: Unavailable, status: 503}}
      - sent_alike: {hints/check: 3}

  every try of an event has the same id:
    steps:
      - serve: {hints/events: [hang_up, *recorded]}
      - {report_event: {type: opted_out, user_id: u1}, gives: true}
      - sent_alike: {hints/events: 2}

  deletions and imports are tried once:
    steps:
      - serve: {preferences/7: [hang_up], user-data: [hang_up], preferences/import: [hang_up]}
      - {delete_preference: {preference_id: "7", user_id: u1}, raises: {type: Unavailable, status: null}}
      - {erase_user_data: {user_id: u1}, raises: {type: Unavailable}}
      - {import_preferences: {file: {}, user_id: u1}, raises: {type: Unavailable}}
      - sent_paths: ["preferences/7?user_id=u1", "user-data?user_id=u1", "preferences/import?user_id=u1"]

  # Rates

  after a 429 the chat goes on, and only the missed messages are reported:
    steps:
      - serve: {turns: [*stay_away, *hinting]}
      - {turn: *hi, gives: null}
      - {turn: {message: hi, user_id: u2}, gives: null}
      - {check_for_hint: {message: hi, user_id: u3}, gives: null}
      - {propose: {value: tea, ask: true, user_id: u4}, raises: {type: RateLimited, status: 429, code: rate_limited}}
      - told_of_threads: [{user_id: u1, what: missed}, {user_id: u2, what: missed}]
      - sent: {turns: [{}], hints/check: [], hints/events: [], proposals: []}
      - logged: "/turns: RateLimited: status 429, the key is past its rate"
      - logged: "/hints/check: RateLimited: status 429, the key is past its rate"
      - never_logged: [Closing]

  a chat does not wait out even a short 429:
    for_each: {ours: {refusal: *slow_down}, a proxy's: {refusal: {text: slow down, status: 429}}}
    steps:
      - serve: {turns: [$refusal, *hinting]}
      - {turn: *hi, gives: null}
      - sent: {turns: [{}]}

  reports of missed messages obey a 429 of their own:
    steps:
      - serve: {turns: [*stay_away], turns/reports: [*stay_away]}
      - {turn: *hi, gives: null}
      - wait_for: {turns/reports: 1}
      - pause: 2  # For the client to read the answer, even on a busy machine.
      - {turn: {message: hi, user_id: u2}, gives: null}
      - close:
      - sent_paths: [turns, turns/reports]

  another call waits out a 429:
    steps:
      - serve: {hints/events: [rate_limit_for_a_second]}
      - {report_event: {type: opted_out, user_id: u1}, gives: true}
      - sent_alike: {hints/events: 2}

  a report waits out a 429 in the background:
    steps:
      - serve: {turns: [{status: 500}, *hinting], hints/events: [rate_limit_for_a_second]}
      - {turn: *hi, gives: null}
      - wait_for: {hints/events: 2}
      - {turn: {message: sure, user_id: u1}, gives: {reason: shown}}

  closing waits out a short 429:
    steps:
      - serve: {turns: [*hinting], hints/events: [rate_limit_for_a_second]}
      - {turn: *hi, as: turn}
      - turn.report_undelivered:
      - reported: [*m1]
      - wait_for: {hints/events: 2}
      - never_logged: [Closing, refused]

  closing does not wait out a long 429:
    steps:
      - serve: {turns: [{status: 500}], hints/events: [*stay_away]}
      - {turn: *hi, gives: null}
      - close:
      - logged: Closing without reporting what became of 1 messages

  a message that may have been taken before a 429 is reported:
    steps:
      - serve: {turns: [hang_up, *slow_down]}
      - {turn: *hi, gives: null}
      - reported: [*m1]

  a lost message that is sent again and turned away is still reported:
    steps:
      - serve: {turns: [{status: 500}, *stay_away], hints/events: [{status: 503}]}
      - {turn: *hi, gives: null}
      - {turn: *hi, gives: null}
      - close:
      - logged: Closing without reporting what became of 1 messages

  # Reports

  a report is sent again by itself once the service is back:
    steps:
      - serve: {turns: [hang_up], hints/events: [hang_up, hang_up, hang_up, *recorded]}
      - {turn: *hi, gives: null}
      - wait_for: {hints/events: 4}
      - reported: [*m1]

  a user's next message waits for their report, but another user's does not:
    steps:
      - serve: {turns: [{status: 500}, *hinting], hints/events: [{status: 503}]}
      - {turn: {message: I always fly Delta, user_id: u1}, gives: null}
      - {turn: {message: sure, user_id: u1}, gives: null}
      - {propose: {value: tea, user_id: u1}, raises: {type: Unavailable}}
      - {turn: {message: hello, user_id: u2}, gives: {reason: shown}}
      - serve: {hints/events: [*recorded]}
      - {turn: {message: back again, user_id: u1}, gives: {reason: shown}}
      - sent: {turns: [{message: I always fly Delta}, {message: hello}, {message: back again}], proposals: []}

  a message that is sent again takes back its waiting report:
    steps:
      - serve: {turns: [{status: 500}, *hinting], hints/events: [hang_up]}
      - {turn: *hi, gives: null}
      - {turn: *hi, gives: {reason: shown}}

  a report that is refused is logged and holds up nothing:
    steps:
      - serve: {turns: [{status: 500}, *hinting], hints/events: [{status: 400}]}
      - {turn: *hi, gives: null}
      - {turn: {message: sure, user_id: u1}, gives: {reason: shown}}
      - logged: A report about a message was refused

  erasing a user drops their waiting reports:
    steps:
      - serve: {turns: [{status: 500}], hints/events: [{status: 503}], user-data: [{erased: true}]}
      - turn: {message: hi, user_id: u1}
      - turn: {message: hi, user_id: u2}
      - {erase_user_data: {user_id: u1}, gives: true}
      - close:
      - logged: Closing without reporting what became of 1 messages

  # Joining

  a reply that asks drops our question and reports it:
    for_each:
      plain: {own: "which dates?"}
      more marks: {own: "which dates?! tell me"}
      Japanese: {own: いつ？明日}
      Arabic: {own: متى؟}
      quoted: {own: '"where?"'}
      an instruction: {own: Reply YES to confirm the booking.}
      an offer: {own: Let me know if you want me to book it.}
      a softer offer: {own: "I can hold the seat if you’d like."}
      no mark: {own: want me to book it}
      a choice: {own: book it (y/n)}
      a question by its word order: {own: Found one. Can I book that for you}
      another: {own: Does 7pm suit}
      a request to confirm: {own: Confirm and I will place the order.}
      no space: {own: "Book it?Tell Sam"}
      an emoji: {own: Book it❓}
    steps:
      - serve: {turns: [*asking]}
      - {turn: *hi, as: turn}
      - {turn.join: {reply: [$own, ok]}, gives: [$own, ok, Saved.]}
      - reported: [{<<: *m1, question_id: q1}]
      - told_of_threads: [{user_id: u1, what: asked}]

  a question is reported as sent by join, and not before:
    steps:
      - serve: {turns: [*asking]}
      - turn: {message: hi, user_id: u2}
      - {turn: {<<: *hi, conversation_id: t1}, as: turn}
      - {turn.join: {reply: Let me know if you need anything else.}, gives: [Let me know if you need anything else., Saved., "Remember this too?"]}
      - sent: {turns: [{reports_delivery: true}, {reports_delivery: true, conversation_id: t1}]}
      - told_of_threads: [{user_id: u1, conversation_id: t1, what: asked, question_id: q1}]

  any other reply is followed by all our bubbles:
    steps:
      - serve: {turns: [*asking]}
      - {turn: *hi, as: turn}
      - {turn.join: {reply: noted}, gives: [noted, Saved., "Remember this too?"]}
      - turn.join: {reply: ["a.example/?q=1", "", "a.example/?é"]}
        gives: ["a.example/?q=1", "a.example/?é", Saved., "Remember this too?"]
      - {turn.join: {reply: ""}, gives: [Saved., "Remember this too?"]}
      - {turn.join: {reply: null}, gives: [Saved., "Remember this too?"]}
      - reported: []

  a hint may follow a question:
    steps:
      - serve: {turns: [*hinting]}
      - {turn: *hi, as: turn}
      - {turn.join: {reply: "which dates?"}, gives: ["which dates?", a hint]}
      - reported: []
      - told_of_threads: [{user_id: u1, what: asked}]

  the chat may say whether its reply asks:
    steps:
      - serve: {turns: [*asking]}
      - {turn: *hi, as: turn}
      - {turn.join: {reply: "who knew?", reply_asks: false}, gives: ["who knew?", Saved., "Remember this too?"]}
      - {turn.join: {reply: shall i book it, reply_asks: true}, gives: [shall i book it, Saved.]}

  bubbles that were all lost are reported without the question:
    steps:
      - serve: {turns: [*asking]}
      - {turn: *hi, as: turn}
      - turn.report_undelivered:
      - reported: [*m1]

  a proposed question joins a reply as a turn's does:
    steps:
      - serve: {proposals: [*proposing]}
      - {propose: {value: tea, ask: true, <<: *m1}, as: proposed, gives: {asks: true}}
      - {proposed.join: {reply: noted}, gives: [noted, "Remember tea?"]}
      - {proposed.join: {reply: "why?"}, gives: ["why?"]}
      - sent: {proposals: [{value: tea, polarity: like}]}
      - reported: [{<<: *m1, question_id: q2}]

  a proposed question takes the place of the turn's own:
    for_each: {a question: {first: *asking, stays: Saved.}, a hint: {first: *hinting, stays: a hint}}
    steps:
      - serve: {turns: [$first], proposals: [{proposals: [], bubbles: [], why_not: saved}, *proposing]}
      - {turn: *hi, as: turn}
      - {propose: {value: tea, ask: true, user_id: u1}, as: unasked, gives: {asks: false, why_not: saved}}
      - {turn.with_question: {proposed: $unasked}, gives: {bubbles: $first.bubbles}}
      - {propose: {value: tea, ask: true, user_id: u1, message_id: m2}, as: asked}
      - {turn.with_question: {proposed: $asked}, as: both, gives: {question_id: q2}}
      - {both.join: {reply: noted}, gives: [noted, $stays, "Remember tea?"]}
      - both.report_undelivered:
      - reported: [*m1, {user_id: u1, message_id: m2}]

  a question that may have been opened unseen is reported:
    for_each:
      no answer: {fault: hang_up, ask: true, error: Unavailable, lost: [*m1]}
      a bad answer: {fault: {proposals: 7}, ask: true, error: BadResponse, lost: [*m1]}
      not asked: {fault: hang_up, ask: false, error: Unavailable, lost: []}
      refused: {fault: {status: 400}, ask: true, error: Invalid, lost: []}
    steps:
      - serve: {proposals: [$fault]}
      - {propose: {value: tea, ask: $ask, <<: *m1}, raises: {type: $error}}
      - reported: $lost

  # Arguments and answers

  only the last ten messages are sent, and the caller's own keys keep their spelling:
    steps:
      - serve: {turns: [*hinting]}
      - turn: {<<: *hi, recent_messages: [a, b, c, d, e, f, g, h, i, j, k], attributes: {seatCount: 2, is_pro: true}}
      - sent: {turns: [{recent_messages: [b, c, d, e, f, g, h, i, j, k], attributes: {seatCount: 2, lacking: isPro}}]}

  new fields and reasons are tolerated:
    steps:
      - serve: {hints/check: [{<<: *hinting, reason: a_new_reason, new: [{}]}]}
      - {decide_hint: *hi, gives: {reason: a_new_reason, hint: {text: a hint}, lacking: new}}

  a refusal is raised with the service's own words:
    for_each:
      "400": {status: 400, type: Invalid}
      "401": {status: 401, type: Unauthorized}
      "403": {status: 403, type: Forbidden}
      "404": {status: 404, type: NotFound}
      "409": {status: 409, type: Conflict}
      "413": {status: 413, type: TooLarge}
      "429": {status: 429, type: RateLimited}
      "500": {status: 500, type: HintsiteError}
      "503": {status: 503, type: Unavailable}
    steps:
      - serve: {proposals: [{status: $status, code: a_code, field: user_id, message: The cause., retry_after: 60}]}
      - list_proposals: {user_id: u1}
        raises: {type: $type, status: $status, code: a_code, field: user_id, message: "user_id: The cause."}

  the timeout covers the whole call:
    settings: {timeout: 0.1}
    steps:
      - serve: {proposals: [drip]}
      - {list_proposals: {user_id: u1}, raises: {type: Unavailable, message: No answer came within 0.1 seconds.}}

  only the cursor is taken from a link, and one that repeats is refused:
    steps:
      - serve: {preferences: [{results: [], next: "/elsewhere?cursor=a%3D"}]}
      - {list_preferences: {user_id: u1}, raises: {type: BadResponse}}
      - sent_paths: ["preferences?user_id=u1", "preferences?user_id=u1&cursor=a%3D"]

  an id cannot name another route or another user:
    steps:
      - serve: {preferences/..%2Fuser-data: [{status: 404}]}
      - {delete_preference: {preference_id: ../user-data, user_id: u1}, raises: {type: NotFound}}
      - {delete_preference: {preference_id: .., user_id: u1}, raises: {type: Invalid, field: id}}
      - {confirm: {proposal_id: null, user_id: u1}, raises: {type: Invalid, field: id}}
      - {erase_user_data: {user_id: "\ud83d"}, raises: {type: Invalid}}

  prometheus gives text:
    steps:
      - serve: {prometheus: [hang_up, {text: "hintsite_decisions_total{reason=\"shown\"} 1.0\n"}]}
      - {prometheus: {}, gives: "hintsite_decisions_total{reason=\"shown\"} 1.0\n"}

  # A real service, behind a line that loses answers

  a hint that was lost keeps its chance:
    steps:
      - serve: {hints/check: [relay_and_lose_the_answer], hints/events: [relay]}
      - {check_for_hint: *trip, gives: null}
      - serve: {hints/check: [relay]}
      - {check_for_hint: *trip, gives: *trip_hint}

  a yes cannot answer a question that was lost:
    steps:
      - serve: {turns: [relay_and_lose_the_answer], hints/events: [relay]}
      - {turn: *aisle, gives: null}
      - serve: {turns: [relay]}
      - {turn: *agree, gives: {handled: false}}
      - serve: {preferences: [relay]}
      - {list_preferences: {user_id: $user}, gives: []}

live:
  a hint is given once:
    steps:
      - {check_for_hint: {<<: *trip, active_miniapp: trip_planner}, gives: null}
      - {check_for_hint: {<<: *trip, locale: en-GB, attributes: {plan: pro}}, gives: *trip_hint}
      - {check_for_hint: *trip, gives: null}

  events change the next decision:
    steps:
      - {decide_hint: {<<: *trip, dry_run: true}, gives: {hint: {id: null}}}
      - {decide_hint: *trip, as: shown}
      - {report_event: &dismissal {type: dismissed, user_id: $user, hint_id: $shown.hint.id, event_id: 1}, gives: true}
      - {report_event: *dismissal, gives: false}
      - {decide_hint: *trip, gives: {candidates: [{capability: trip_planner, reason: muted}]}}

  turns ask, save and recall:
    steps:
      - {turn: *aisle, as: turn, gives: {asks: true, proposals: [{value: aisle seats}]}}
      - turn.join: {reply: noted}
      - {turn: *agree, gives: {handled: true}}
      - {turn: {message: book me a flight, user_id: $user, recall: true}, gives: {prompt: {containing: aisle seats}}}
      - recall: {message: "and tomorrow?", user_id: $user, recent_messages: ["any flights?"]}
        gives: {results: [{value: aisle seats}]}

  a yes to the chat's own question saves nothing:
    steps:
      - {turn: *aisle, as: turn}
      - {turn.join: {reply: "shall I book one?"}, gives: ["shall I book one?"]}
      - {turn: *agree, gives: {handled: false}}
      - {list_preferences: {user_id: $user}, gives: []}

  a yes after a private message saves nothing:
    steps:
      - {turn: *aisle, as: turn}
      - turn.join: {reply: noted}
      - {turn: {message: book me a flight, user_id: $user, private: true}, gives: {reason: private}}
      - {turn: *agree, gives: {handled: false}}
      - {list_preferences: {user_id: $user}, gives: []}

  a yes sent while the chat was still writing is shown the question:
    steps:
      - {turn: *aisle, as: first}
      - {turn: *agree, as: early, gives: {handled: false, asks: true, question_id: $first.question_id}}
      - logged: A typed yes counts only after `join` has sent it
      - {list_preferences: {user_id: $user}, gives: []}
      - first.join: {reply: noted}
      - early.join: {reply: sure}
      - {turn: *agree, gives: {handled: true, bubbles: [{containing: Saved}]}}

  a message that fails open ends a question about forgetting:
    steps:
      - {import_preferences: {file: {preferences: {food: {tea: {sort: green}}}}, user_id: $user}, gives: {imported: 1}}
      - {turn: {message: forget everything, user_id: $user}, as: turn}
      - turn.join: {reply: null}
      - {turn: {message: hi, user_id: $user, locale: [a bad one]}, gives: null}
      - {turn: *agree, gives: {handled: false, bubbles: []}}
      - {list_preferences: {user_id: $user}, gives: [{value: green}]}

  a yes in another thread leaves the question open where it was asked:
    steps:
      - {turn: {<<: *aisle, conversation_id: t1}, as: turn}
      - turn.join: {reply: noted}
      - {turn: {<<: *agree, conversation_id: t2}, gives: {handled: false, bubbles: []}}
      - {turn: {<<: *agree, conversation_id: t1}, gives: {bubbles: [{containing: Saved}]}}

  a need stated in distress is asked about at the next calm turn:
    steps:
      - turn: {message: I'm allergic to sesame, user_id: $user, classification: {intent: crisis}}
        gives: {bubbles: [], why_not: sensitive}
      - {turn: {message: what time is it, user_id: $user}, gives: {asks: true, proposals: [{value: sesame}]}}

  a report after erasure does not bring the user back:
    steps:
      - {turn: *aisle, as: turn}
      - {erase_user_data: {user_id: $user}, gives: true}
      - turn.join: {reply: "Where to?"}
      - turn.report_undelivered:
      - close:
      - {get_user_data: {user_id: $user}, gives: {known: false}}

  a need is proposed, answered by a button and edited:
    steps:
      - propose: {value: kiwi, user_id: $user, polarity: avoid, ask: true, kind: need, expires_at: &end 2999-01-01T00:00:00Z}
        as: asked
      - {turn: {<<: *agree, question_id: $asked.question_id}, gives: {handled: true}}
      - {list_preferences: {user_id: $user}, as: saved, gives: [{kind: need, expires_at: *end}]}
      - {edit_preference: {preference_id: $saved.0.id, user_id: $user, note: allergy}, gives: {expires_at: *end}}
      - {edit_preference: {preference_id: $saved.0.id, user_id: $user, expires_at: null}, gives: {expires_at: null}}

  a proposal is listed, edited, confirmed or declined:
    steps:
      - {detect_preferences: {message: I always book aisle seats. I love green tea., user_id: $user}, as: found}
      - {list_proposals: {user_id: $user}, gives: [{id: $found.0.id}, {id: $found.1.id}]}
      - {edit_proposal: {proposal_id: $found.0.id, user_id: $user, value: window seats}, gives: {value: window seats}}
      - {confirm: {proposal_id: $found.0.id, user_id: $user}, gives: {message: {containing: Saved}}}
      - {decline: {proposal_id: $found.1.id, user_id: $user}, gives: {containing: "won't store"}}
      - {list_preferences: {user_id: $user}, gives: [{value: window seats}]}

  a conflict names what is in the way:
    steps:
      - turn: {<<: *aisle, reports_delivery: false}
      - turn: *agree
      - {detect_preferences: {message: I always book window seats, user_id: $user}, as: found}
      - confirm: {proposal_id: $found.0.id, user_id: $user}
        raises: {type: Conflict, conflicts: [{value: aisle seats}]}
      - {confirm: {proposal_id: $found.0.id, user_id: $user, resolution: replace}, as: saved}
      - {get_preference: {preference_id: $saved.preference.id, user_id: $user}, gives: {history: [{value: aisle seats}]}}

  preferences are imported, paged, deleted, exported and erased:
    steps:
      - import_preferences:
          file: &file {my_field: 1, preferences: {travel: {hotels: {primary_chain: Marriott}}, food: {tea: {sort: green}}}}
          user_id: $user
        gives: {imported: 2, dry_run: false}
      - {import_preferences: {file: *file, user_id: $other_user, dry_run: true}, gives: {imported: 2, dry_run: true}}
      - {list_preferences: {user_id: $user, page_size: 1}, gives: [{}, {}]}
      - {list_preferences: {user_id: $user, category: food}, as: food, gives: [{value: green}]}
      - {delete_preference: {preference_id: $food.0.id, user_id: $user}, gives: null}
      - {export_preferences: {user_id: $user}, gives: {my_field: 1, preferences: {lacking: food}, lacking: myField}}
      - {get_user_data: {user_id: $user}, gives: {preferences: [{value: Marriott}], lacking: userId}}
      - {erase_user_data: {user_id: $user}, gives: true}
      - {erase_user_data: {user_id: $other_user}, gives: false}

  metrics are read for some days and one hint:
    steps:
      - check_for_hint: *trip
      - {metrics: {capability: trip_planner}, gives: {capabilities: {trip_planner: {repeat_rate: 0}, lacking: bill_split}}}
      - metrics: {first_day: "2020-01-01", last_day: "2020-01-31"}
        gives: {from: "2020-01-01", to: "2020-01-31", total: {hints_shown: 0, shown_rate: null}}

  a wrong key passes the probes, fails open in a chat and raises elsewhere:
    settings: {key: wrong}
    steps:
      - {check_health: {}, gives: null}
      - {check_ready: {}, gives: null}
      - {turn: *trip, gives: null}
      - logged: the key is unknown or revoked
      - {list_preferences: {user_id: $user}, raises: {type: Unauthorized}}
