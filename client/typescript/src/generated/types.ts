// Made from the OpenAPI document by `npm run generate`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Acknowledgement: {
            /** A bubble for the user. */
            message: string;
        };
        ActionEnum: "edited" | "replaced";
        Applied: {
            /** How many found a question open. */
            applied: number;
        };
        Candidate: {
            capability: string;
            reason: components["schemas"]["ReasonEnum"];
            /** `other_language` beside `off_topic`, or `stopped` beside `no_hint_text`. More may follow. */
            detail?: string;
        };
        CapabilityMeasures: {
            /** In `total`, a message counts once. */
            relevantMessages: number;
            /** Less the undelivered. */
            hintsShown: number;
            /** (user, capability) pairs with a showing whose 7 days are over, and measured. */
            closedPairs: number;
            adoptedPairs: number;
            /** Showings whose 7 days are not over. */
            openWindows: number;
            repeats: number;
            annoyances: number;
            /** Of the one-to-one messages on a hint's topic, those that got a hint. Control groups are left out. Null with no data. */
            shownRate: number | null;
            /** Users who used the feature within 7 days of its hint. Each counts once per hint. Null with no data. */
            adoptionRate: number | null;
            /** Hints that came within their cooldown. Anything above 0 is a fault. Null with no data. */
            repeatRate: number | null;
            /** Hints that drew a complaint, or an opt-out within an hour. Null with no data. */
            annoyanceRate: number | null;
            /** Candidates that were not shown, by reason. */
            heldBack: {
                [key: string]: number;
            };
            /** Showings whose 7 days were over before their capability's first `used` event. No rate of adoption counts them. */
            unmeasuredWindows: number;
            /** False until the chat server sends `used` for this capability. */
            everUsed: boolean;
            /** Since its present text began. Null with no control group. */
            lift: components["schemas"]["Lift"] | null;
            /** The dashboard's, such as `works`, `annoys` or `too_early`. */
            verdict: string;
            /** Empty unless wordings are being tested. */
            variants: {
                [key: string]: components["schemas"]["VariantMeasures"];
            };
            /** The variant that has surely won. */
            winner: string | null;
            /** Roughly how many more an unsettled wording test needs. */
            usersNeeded: number | null;
            /** The control group, or a wording, is far from its intended share of users. */
            lopsided: boolean;
            /** Oldest first, whatever the days. */
            finishedTests?: components["schemas"]["FinishedTest"][];
        };
        Change: {
            /** Such as `travel.airlines`. */
            category: string;
            /** Such as `seat_preference`. */
            key: string;
            /** The thing in the user's own words, without the verb or the negation. */
            value: string;
            polarity: components["schemas"]["PolarityEnum"];
            /** When or where it holds. */
            qualifier: string | null;
            /** A need is an allergy, intolerance, diet or access need. A style is how to talk. */
            kind: components["schemas"]["KindEnum"];
            /** Why, in a word or two, such as `allergy`. */
            note: string | null;
            /** When the preference stops holding. */
            expiresAt: Date | null;
            confidence: number;
            /** What marked it as a preference, such as `always`, or `inferred` if the model alone did. */
            cue: string;
            action: components["schemas"]["ActionEnum"];
            at: Date;
            sources: string[];
        };
        Clash: {
            /** Where it stands in the file. */
            path: string;
            /** What was kept. Null once the clashes have quoted 5 MiB. */
            saved: unknown;
            /** What was left out. */
            file: unknown;
        };
        Classification: {
            /** `emotional_support`, `urgent` or `crisis` silences the turn. */
            intent?: string;
        };
        CodeEnum: "invalid" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "conflict" | "too_large" | "rate_limited" | "unavailable";
        ConfirmInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** Needed only where there is a conflict. */
            resolution?: components["schemas"]["ResolutionEnum"];
        };
        Confirmation: {
            /** A bubble for the user. */
            message: string;
            preference: components["schemas"]["Preference"];
        };
        Conflict: {
            error: components["schemas"]["Problem"];
            /** The saved preferences that are in the way. */
            conflicts?: components["schemas"]["Preference"][];
        };
        Deleted: {
            deleted: boolean;
        };
        Detected: {
            /** Needs first, then in message order. */
            proposals: components["schemas"]["Proposal"][];
        };
        Erased: {
            /** False if nothing was held. */
            erased: boolean;
        };
        Error: {
            error: components["schemas"]["Problem"];
        };
        EventInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            type: components["schemas"]["TypeEnum"];
            /** A hint's slug. */
            capability?: string;
            /** The id of a hint that this user was shown. */
            hintId?: string;
            /** For `undelivered`: the message whose bubbles were dropped. */
            messageId?: string;
            /** With `message_id`: only its question was dropped. */
            questionId?: string;
            /** With `message_id`: its thread. */
            conversationId?: string;
            /** Unique per user. A retry counts once. */
            eventId?: string;
        };
        FindingEnum: "not_enough_data" | "no_clear_effect" | "raises_adoption" | "lowers_adoption";
        FinishedTest: {
            startedAt: Date;
            endedAt: Date;
            /** The variant that had surely won by then. */
            winner: string | null;
            /** The variant that stayed as the hint's text. */
            adopted: string | null;
            /** As they stood at the end. */
            variants: {
                [key: string]: components["schemas"]["VariantMeasures"];
            };
        };
        Hint: {
            /** The `hint_id` for events. Null in a dry run. */
            id: string | null;
            capability: string;
            /** The bubble to show. */
            text: string;
            /** The text's, in two letters. */
            language?: string | null;
            /** While staff test wordings: which this is, such as `b`. */
            variant?: string;
        };
        HintDecision: {
            /** Null unless `reason` is `shown`. */
            hint: components["schemas"]["Hint"] | null;
            /**
             * The first that applies:
             *
             *     - `private`: Private chat
             *     - `paused`: All hints paused
             *     - `group_chat`: Group chat
             *     - `sensitive`: Sensitive message
             *     - `no_match`: Nothing matched
             *     - `no_hint_text`: Hint has no text
             *     - `off_topic`: Off topic
             *     - `not_in_audience`: Not in the hint's audience
             *     - `not_rolled_out`: Not yet rolled out to this user
             *     - `service_connected`: Service already connected
             *     - `miniapp_active`: Miniapp already active
             *     - `opted_out`: User opted out
             *     - `muted`: User muted this hint
             *     - `already_used`: Feature already used
             *     - `quiet_period`: Quiet period
             *     - `cooldown`: On cooldown
             *     - `lifetime_cap`: Lifetime cap
             *     - `daily_cap`: Daily cap
             *     - `too_soon`: Too soon after another hint
             *     - `preference_asked`: Preference question instead
             *     - `outranked`: Another hint was shown
             *     - `holdout`: Control group
             *     - `shown`: Shown
             */
            reason: components["schemas"]["ReasonEnum"];
            /** Every matching capability, by priority. */
            candidates: components["schemas"]["Candidate"][];
        };
        ImportReport: {
            imported: number;
            /** Of another assistant's memories. The user must confirm them. */
            proposed?: number;
            unchanged: number;
            clashes: components["schemas"]["Clash"][];
            /** The saved tastes that gave way to a need. Its history keeps them. */
            replaced?: components["schemas"]["Preference"][];
            /** The path of each field or list entry that is not a preference. */
            notRead?: string[];
            /** Names the encoding of a file that is not Unicode. */
            warning?: string;
            dryRun: boolean;
        };
        KindEnum: "taste" | "need" | "style";
        Lift: {
            /** From `low` and `high`, so for one look. */
            finding: components["schemas"]["FindingEnum"];
            /** Adoption of hinted users, less that of held-out users. */
            difference: number | null;
            /** The 95% interval's lower limit. */
            low: number | null;
            high: number | null;
            hintedUsers: number;
            hintedAdopters: number;
            heldOutUsers: number;
            heldOutAdopters: number;
            /** The lower limit of an interval that holds at every look. */
            anytimeLow: number | null;
            anytimeHigh: number | null;
        };
        Measures: {
            /** In `total`, a message counts once. */
            relevantMessages: number;
            /** Less the undelivered. */
            hintsShown: number;
            /** (user, capability) pairs with a showing whose 7 days are over, and measured. */
            closedPairs: number;
            adoptedPairs: number;
            /** Showings whose 7 days are not over. */
            openWindows: number;
            repeats: number;
            annoyances: number;
            /** Of the one-to-one messages on a hint's topic, those that got a hint. Control groups are left out. Null with no data. */
            shownRate: number | null;
            /** Users who used the feature within 7 days of its hint. Each counts once per hint. Null with no data. */
            adoptionRate: number | null;
            /** Hints that came within their cooldown. Anything above 0 is a fault. Null with no data. */
            repeatRate: number | null;
            /** Hints that drew a complaint, or an opt-out within an hour. Null with no data. */
            annoyanceRate: number | null;
            /** Candidates that were not shown, by reason. */
            heldBack: {
                [key: string]: number;
            };
            /** Showings whose 7 days were over before their capability's first `used` event. No rate of adoption counts them. */
            unmeasuredWindows: number;
        };
        MemoryLink: {
            /** Whoever has it can see and change the user's memory. Send it to them alone. */
            url: string;
            expiresAt: Date;
        };
        MemoryLinkInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** By default, the chat's language or else the browser's. */
            locale?: string;
            /** For the dates on the page. */
            timeZone?: string;
        };
        MergeClash: {
            kept: components["schemas"]["Preference"];
            /** It went to the kept one's history, unless both stay. */
            other: components["schemas"]["Preference"];
            /** Both are needs, and only the user may give one up. */
            bothStay: boolean;
        };
        MergeInput: {
            /** The guest, who is unknown afterwards. */
            from: string;
            /** The user who gets everything. */
            into: string;
        };
        Merged: {
            /** False if `from` was unknown, as it is when the call is repeated. */
            merged: boolean;
            clashes: components["schemas"]["MergeClash"][];
        };
        MessageInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** What the user wrote. It is never stored or logged. */
            message: string;
            /** Unique per user. A retry gets the same answer and counts once. */
            messageId?: string;
            /** Group chats get no hints and no questions. */
            isGroup?: boolean;
            /** A service that is not named is not connected. */
            connectedServices?: {
                [key: string]: boolean | null;
            };
            /** The slug of the capability that the user is using now. */
            activeMiniapp?: string;
            classification?: components["schemas"]["Classification"];
            /** Oldest first. Context for a preference, and for recall. */
            recentMessages?: string[];
            /** Texts, numbers or booleans about the user. Never stored. */
            attributes?: {
                [key: string]: string | number | boolean | null;
            };
            /** Such as `en-GB`: the language of a message too short to tell, and the attribute `locale`. */
            locale?: string;
            /** When the user sent it. It cannot answer a question made after that. */
            sentAt?: Date;
            /** The question that it answers, as from a button. */
            questionId?: string;
            /** The thread. A question can be answered only in the thread where it was asked. */
            conversationId?: string;
            /** The user's, such as `America/Los_Angeles`. “until Friday” is worked out and shown in it. */
            timeZone?: string;
            /** A private chat: recall works, but nothing is hinted, asked or written. */
            private?: boolean;
            /** False leaves noticing preferences to your LLM. */
            detect?: boolean;
            /** Decide and write nothing. Ids in the reply are null. */
            dryRun?: boolean;
        };
        Metrics: {
            from: string;
            to: string;
            timeZone: string;
            /** The range starts before the oldest events that are kept. */
            pastRetention: boolean;
            total: components["schemas"]["Measures"];
            capabilities: {
                [key: string]: components["schemas"]["CapabilityMeasures"];
            };
            preferences: components["schemas"]["PreferenceMeasures"];
        };
        OptionsEnum: "yes" | "no" | "edit" | "replace" | "keep_both";
        PendingProposals: {
            results: components["schemas"]["Proposal"][];
        };
        PolarityEnum: "like" | "avoid";
        Preference: {
            /** Such as `travel.airlines`. */
            category: string;
            /** Such as `seat_preference`. */
            key: string;
            /** The thing in the user's own words, without the verb or the negation. */
            value: string;
            polarity: components["schemas"]["PolarityEnum"];
            /** When or where it holds. */
            qualifier: string | null;
            /** A need is an allergy, intolerance, diet or access need. A style is how to talk. */
            kind: components["schemas"]["KindEnum"];
            /** Why, in a word or two, such as `allergy`. */
            note: string | null;
            /** When the preference stops holding. */
            expiresAt: Date | null;
            confidence: number;
            /** What marked it as a preference, such as `always`, or `inferred` if the model alone did. */
            cue: string;
            id: string;
            /** How and when it was learned. */
            sources: string[];
            createdAt: Date;
            updatedAt: Date;
        };
        PreferenceEditInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** Needed only where there is a conflict. */
            resolution?: components["schemas"]["ResolutionEnum"];
            category?: string;
            key?: string;
            value?: string;
            polarity?: components["schemas"]["PolarityEnum"];
            /** An empty string removes it. */
            qualifier?: string;
            kind?: components["schemas"]["KindEnum"];
            /** An empty string removes it. */
            note?: string;
            /** Null or an empty string removes it. */
            expiresAt?: Date;
        };
        PreferenceMeasures: {
            byCue: {
                [key: string]: components["schemas"]["ProposalOutcomes"];
            };
            byCategory: {
                [key: string]: components["schemas"]["ProposalOutcomes"];
            };
            /** `cue`, `model` (inferred), `llm` or `import`. */
            bySource?: {
                [key: string]: components["schemas"]["ProposalOutcomes"];
            };
            byLanguage?: {
                [key: string]: components["schemas"]["ProposalOutcomes"];
            };
            /** All that were noticed. `ignored` got no answer. */
            needs?: components["schemas"]["ProposalOutcomes"];
        };
        PreferencePage: {
            results: components["schemas"]["Preference"][];
            /** The next page's URL. */
            next: string | null;
        };
        PreferenceWithHistory: {
            /** Such as `travel.airlines`. */
            category: string;
            /** Such as `seat_preference`. */
            key: string;
            /** The thing in the user's own words, without the verb or the negation. */
            value: string;
            polarity: components["schemas"]["PolarityEnum"];
            /** When or where it holds. */
            qualifier: string | null;
            /** A need is an allergy, intolerance, diet or access need. A style is how to talk. */
            kind: components["schemas"]["KindEnum"];
            /** Why, in a word or two, such as `allergy`. */
            note: string | null;
            /** When the preference stops holding. */
            expiresAt: Date | null;
            confidence: number;
            /** What marked it as a preference, such as `always`, or `inferred` if the model alone did. */
            cue: string;
            id: string;
            /** How and when it was learned. */
            sources: string[];
            createdAt: Date;
            updatedAt: Date;
            /** What it said before, and what it replaced. */
            history: components["schemas"]["Change"][];
        };
        Problem: {
            code: components["schemas"]["CodeEnum"];
            /** The field or header at fault, as a dotted path. */
            field: string | null;
            /** The cause. */
            message: string;
        };
        Proposal: {
            /** Such as `travel.airlines`. */
            category: string;
            /** Such as `seat_preference`. */
            key: string;
            /** The thing in the user's own words, without the verb or the negation. */
            value: string;
            polarity: components["schemas"]["PolarityEnum"];
            /** When or where it holds. */
            qualifier: string | null;
            /** A need is an allergy, intolerance, diet or access need. A style is how to talk. */
            kind: components["schemas"]["KindEnum"];
            /** Why, in a word or two, such as `allergy`. */
            note: string | null;
            /** When the preference stops holding. */
            expiresAt: Date | null;
            confidence: number;
            /** What marked it as a preference, such as `always`, or `inferred` if the model alone did. */
            cue: string;
            /** Null in a dry run. */
            id: string | null;
            status: components["schemas"]["StatusEnum"];
            /** Confirming creates the category, for this user alone. */
            newCategory: boolean;
            /** Saved preferences that cannot hold beside this one. */
            conflicts: components["schemas"]["Preference"][];
            /** The question to show. */
            prompt: string;
            options: components["schemas"]["OptionsEnum"][];
        };
        ProposalEditInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            category?: string;
            key?: string;
            value?: string;
            polarity?: components["schemas"]["PolarityEnum"];
            /** An empty string removes it. */
            qualifier?: string;
            kind?: components["schemas"]["KindEnum"];
            /** An empty string removes it. */
            note?: string;
            /** Null or an empty string removes it. */
            expiresAt?: Date;
        };
        ProposalOutcomes: {
            proposed: number;
            accepted: number;
            edited: number;
            declined: number;
            ignored: number;
            waiting: number;
        };
        ProposeInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            category?: string;
            key?: string;
            /** The thing, without the verb or the negation. */
            value?: string;
            polarity?: components["schemas"]["PolarityEnum"];
            /** An empty string removes it. */
            qualifier?: string;
            kind?: components["schemas"]["KindEnum"];
            /** An empty string removes it. */
            note?: string;
            /** Null or an empty string removes it. */
            expiresAt?: Date;
            /** The id of a saved preference that it would take the place of. */
            replaces?: string;
            /** In place of `value` and `polarity`: the id of one to ask to forget. */
            forget?: string;
            confidence?: number;
            /** Also ask, so that the user's next turn can answer. */
            ask?: boolean;
            /** Of the user's message. Its proposals are asked one at a time. */
            messageId?: string;
            /** The language to ask in, where the value does not show it. */
            locale?: string;
            /** The thread. A question can be answered only in the thread where it was asked. */
            conversationId?: string;
            /** You will tell /turns/reports when a question has gone out. Until then a yes does not count. */
            reportsDelivery?: boolean;
            /** Nothing is proposed in a group. */
            isGroup?: boolean;
            /** Decide and write nothing. Ids in the reply are null. */
            dryRun?: boolean;
            /** The user's, such as `America/Los_Angeles`. “until Friday” is worked out and shown in it. */
            timeZone?: string;
            /** Nothing is proposed in a private chat. */
            private?: boolean;
        };
        Proposed: {
            /** Comes with a question. Send it back with a button's answer. */
            questionId?: string | null;
            /** When the question was made. An answer's `sent_at` is not earlier. */
            askedAt?: Date | null;
            /** With `ask`: the one asked about, then those that wait. */
            proposals: components["schemas"]["Proposal"][];
            /**
             * Why something that was stated drew no question. More causes may follow.
             *
             *     - `group_chat`: this is a group chat
             *     - `private`: this is a private chat
             *     - `sensitive`: the message is sensitive
             *     - `secret`: it looks like a password or a card number
             *     - `low_confidence`: its confidence is under the threshold
             *     - `quiet_period`: the user is in the quiet period
             *     - `saved`: it is already saved
             *     - `declined`: the user declined it
             *     - `ignored`: the user ignored this question
             *     - `questions_off`: the user said “stop asking”
             *     - `daily_limit`: the day's questions are used up
             *     - `too_many_at_once`: the message states more than can be asked about
             *     - `too_many_pending`: 1,000 of the user's proposals wait for an answer
             */
            whyNot: string | null;
            /** With `ask`: the one open question. */
            bubbles: string[];
        };
        ReasonEnum: "private" | "paused" | "group_chat" | "sensitive" | "no_match" | "no_hint_text" | "off_topic" | "not_in_audience" | "not_rolled_out" | "service_connected" | "miniapp_active" | "opted_out" | "muted" | "already_used" | "quiet_period" | "cooldown" | "lifetime_cap" | "daily_cap" | "too_soon" | "preference_asked" | "outranked" | "holdout" | "shown";
        RecallInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            message: string;
            /** Oldest first. Read where the message says too little. */
            recentMessages?: string[];
            /** Keep none of the vectors that are worked out. */
            dryRun?: boolean;
        };
        Recalled: {
            /** Every need and style, then tastes, the most relevant first. */
            results: components["schemas"]["Preference"][];
            /** Text for an LLM, with the user's words quoted as data. Empty with no results. */
            prompt: string;
        };
        Recorded: {
            /** False for a retry. */
            recorded: boolean;
        };
        ReportsInput: {
            reports: components["schemas"]["ThreadReportInput"][];
        };
        ResolutionEnum: "replace" | "keep_both";
        StatusEnum: "pending" | "confirmed" | "declined" | "expired";
        ThreadReportInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** `asked`: you sent the user a question. `missed`: a message of theirs got no answer from /turns. */
            what: components["schemas"]["WhatEnum"];
            /** When, by the clock that gives `sent_at`. */
            at: Date;
            /** The thread. */
            conversationId?: string;
            /** With `asked`: Hintsite's question. Leave it out for your own. */
            questionId?: string;
        };
        Turn: {
            /** Null unless `reason` is `shown`. */
            hint: components["schemas"]["Hint"] | null;
            /**
             * The first that applies:
             *
             *     - `private`: Private chat
             *     - `paused`: All hints paused
             *     - `group_chat`: Group chat
             *     - `sensitive`: Sensitive message
             *     - `no_match`: Nothing matched
             *     - `no_hint_text`: Hint has no text
             *     - `off_topic`: Off topic
             *     - `not_in_audience`: Not in the hint's audience
             *     - `not_rolled_out`: Not yet rolled out to this user
             *     - `service_connected`: Service already connected
             *     - `miniapp_active`: Miniapp already active
             *     - `opted_out`: User opted out
             *     - `muted`: User muted this hint
             *     - `already_used`: Feature already used
             *     - `quiet_period`: Quiet period
             *     - `cooldown`: On cooldown
             *     - `lifetime_cap`: Lifetime cap
             *     - `daily_cap`: Daily cap
             *     - `too_soon`: Too soon after another hint
             *     - `preference_asked`: Preference question instead
             *     - `outranked`: Another hint was shown
             *     - `holdout`: Control group
             *     - `shown`: Shown
             */
            reason: components["schemas"]["ReasonEnum"];
            /** Every matching capability, by priority. */
            candidates: components["schemas"]["Candidate"][];
            /** Comes with a question. Send it back with a button's answer. */
            questionId?: string | null;
            /** When the question was made. An answer's `sent_at` is not earlier. */
            askedAt?: Date | null;
            /** Send these after your own reply. */
            bubbles: string[];
            /** The bubbles answer the user, so you need not write a reply. */
            handled: boolean;
            /** The last bubble is a question. If your reply asks too, drop it as `undelivered`. */
            asks: boolean;
            /** The one asked about, then those that wait their turn. */
            proposals: components["schemas"]["Proposal"][];
            /**
             * Why something that was stated drew no question. More causes may follow.
             *
             *     - `group_chat`: this is a group chat
             *     - `private`: this is a private chat
             *     - `sensitive`: the message is sensitive
             *     - `secret`: it looks like a password or a card number
             *     - `low_confidence`: its confidence is under the threshold
             *     - `quiet_period`: the user is in the quiet period
             *     - `saved`: it is already saved
             *     - `declined`: the user declined it
             *     - `ignored`: the user ignored this question
             *     - `questions_off`: the user said “stop asking”
             *     - `daily_limit`: the day's questions are used up
             *     - `too_many_at_once`: the message states more than can be asked about
             *     - `too_many_pending`: 1,000 of the user's proposals wait for an answer
             */
            whyNot?: string | null;
            /** The message's language in two letters, or null if unsure. */
            language?: string | null;
            /** With `recall`, in a one-to-one chat: text for your LLM. */
            prompt?: string;
        };
        TurnInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
            /** What the user wrote. It is never stored or logged. */
            message: string;
            /** Unique per user. A retry gets the same answer and counts once. */
            messageId?: string;
            /** Group chats get no hints and no questions. */
            isGroup?: boolean;
            /** A service that is not named is not connected. */
            connectedServices?: {
                [key: string]: boolean | null;
            };
            /** The slug of the capability that the user is using now. */
            activeMiniapp?: string;
            classification?: components["schemas"]["Classification"];
            /** Oldest first. Context for a preference, and for recall. */
            recentMessages?: string[];
            /** Texts, numbers or booleans about the user. Never stored. */
            attributes?: {
                [key: string]: string | number | boolean | null;
            };
            /** Such as `en-GB`: the language of a message too short to tell, and the attribute `locale`. */
            locale?: string;
            /** When the user sent it. It cannot answer a question made after that. */
            sentAt?: Date;
            /** The question that it answers, as from a button. */
            questionId?: string;
            /** The thread. A question can be answered only in the thread where it was asked. */
            conversationId?: string;
            /** The user's, such as `America/Los_Angeles`. “until Friday” is worked out and shown in it. */
            timeZone?: string;
            /** A private chat: recall works, but nothing is hinted, asked or written. */
            private?: boolean;
            /** False leaves noticing preferences to your LLM. */
            detect?: boolean;
            /** Decide and write nothing. Ids in the reply are null. */
            dryRun?: boolean;
            /** Also return `prompt`, as /preferences/recall does. */
            recall?: boolean;
            /** You will tell /turns/reports when a question has gone out. Until then a yes does not count. */
            reportsDelivery?: boolean;
        };
        TypeEnum: "used" | "dismissed" | "complained" | "undelivered" | "opted_out" | "opted_in";
        UserInput: {
            /** The chat server's own id for the user, compared exactly. */
            userId: string;
        };
        VariantMeasures: {
            text: string;
            /** Those whose first showing of the hint had this very text. */
            users: number;
            /** Showings of this text to those users. */
            hintsShown: number;
            /** Users whose first 7 days are not over. */
            openWindows: number;
            closedUsers: number;
            adopters: number;
            annoyances: number;
            /** Within 7 days of the first showing. Null with no data. */
            adoptionRate: number | null;
            /** These intervals hold at every look. */
            adoptionLow: number | null;
            adoptionHigh: number | null;
            annoyanceRate: number | null;
            annoyanceLow: number | null;
            annoyanceHigh: number | null;
            /** When the guard stopped it for annoying. */
            stoppedAt?: Date | null;
        };
        WhatEnum: "asked" | "missed";
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
