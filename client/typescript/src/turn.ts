/** The answers that hold bubbles, and how they join the chat's own reply. */

import type { Report } from "./outbox.js";
import type { Schemas } from "./results.js";
import type { ToolRunner } from "./tools.js";

// A question mark outside a URL, or the usual ways to ask for a yes without one, in the service's languages.
const ASKS = [
  /(?:^|\s)[^\s/?]*\?|[\uff1f\u061f\u00bf\u2753\u2754]/i,
  /(?:^|[.!,:;\n\u2014-]) ?(?:(?:is|are|does|did|shall|should|would|want|wanna|ready to|sounds? good to|how about|what about)\b|(?:can|could|may|do|will|have|ok|okay) (?:i|we|you|u|it|that|this|to|if)\b)/i,
  /\b(?:reply|respond|answer|text|type|say|send|tap|press)\b[^.!\n]{0,20}\b(?:yes|y|ok|okay)\b|\by(?:es)?(?:\/| or )no?\b/i,
  /\b(?:let me know|lmk|tell me)\b(?![^.!\n]{0,80}\b(?:anything else|questions)\b)/i,
  /\b(?:want|like|need) me to\b|\b(?:shall|should) (?:i|we)\b|\b(?:would|do) (?:you|u)\b|\bworks? for (?:you|u)\b/i,
  /\bif (?:you|u)(?:['\u2019]d| would)? (?:want|like|wish|agree)\b|\bconfirm\b|\bsay the word\b|\b(?:your|the) go.ahead\b/i,
  /\b(?:confirm(?:a|ar|as|e|er|es|ez)|conferm(?:a|are|i)|bestätigen?)\b/i,
  /(?:respond[ae]|répond|rispond|antworte|escrib[ae]|escrev[ae]|digite|écri|scriv|schreib)[^.!\n]{0,25}(?:\b(?:si|sim|oui|ja)\b|\bs[íì])/i,
  /\b(?:av[ií]same|dime si|si quieres|si (?:lo )?desea|me avis[ae]|me diga se|se (?:você )?quiser|bescheid|soll ich)/i,
  /\b(?:wenn (?:du|sie) (?:willst|möchte|wollen|magst)|di(?:s|tes)-moi si|si (?:tu|vous) (?:le )?(?:veux|voulez|souhaite))/i,
  /\b(?:fammi sapere|dimmi se|se (?:vuoi|vuole|desider))/i,
  /\?(?![\p{L}\p{N}_])/u,
];
const REPORTS = Symbol("reports");

/** Queues a report about one message. `Report` in outbox.ts says what each kind means. */
export type Reporter = (what: Report["what"], questionId?: string) => void;

type Reply = string | readonly (string | null | undefined)[] | null | undefined;

interface Bubbles {
  bubbles: string[];
  /** The last bubble is a question that waits for an answer. */
  asks: boolean;
  questionId?: string | null;
}

interface Joining {
  /**
   * The bubbles to send: the chat's own, then ours. Call it just before you send them.
   *
   * It tells the service that our question has gone out, and no typed yes counts before that.
   * After two questions a "yes" could answer either, so ours is dropped and reported as undelivered if the reply
   * asks something. Pass `replyAsks` where you know better than its wording shows.
   * A reply that was `streamed` has reached the user already, and is left out.
   */
  join(reply?: Reply, options?: { replyAsks?: boolean; streamed?: boolean }): string[];
  /** Say that the bubbles never reached the user. Returns at once; the report goes out in the background. */
  reportUndelivered(): void;
  readonly [REPORTS]: Reporter[];
}

/** With `ask`, `bubbles` holds the one question that is now open. */
export type Proposed = Schemas["Proposed"] & Bubbles & Joining;

export type Turn = Schemas["Turn"] &
  Joining & {
    /** This turn, ending in the question of `propose` with `ask`. Only one is open at a time. */
    withQuestion(proposed: Proposed): Turn;
    /**
     * Runs a call of one of the client's `tools`, and gives the text for the LLM. A question joins this turn's bubbles.
     *
     * The arguments may be JSON or parsed. Bad ones give a sentence: it never rejects.
     */
    runTool(name: string, args: unknown): Promise<string>;
  };

export function makeProposed(answer: Schemas["Proposed"], reports: Reporter[]): Proposed {
  const asks = answer.bubbles.length > 0;
  return joinable({ ...answer, asks }, asks ? reports : []);
}

export function makeTurn(answer: Schemas["Turn"], reports: Reporter[], run: ToolRunner): Turn {
  return {
    ...joinable(answer, reports),
    withQuestion(proposed) {
      if (!proposed.asks) return this;
      const { asks, questionId, askedAt, proposals } = proposed;
      const bubbles = [...withoutQuestion(answer), ...proposed.bubbles];
      const asking = { ...answer, bubbles, asks, questionId, askedAt, proposals };
      return makeTurn(asking, [...reports, ...proposed[REPORTS]], run);
    },
    runTool(name, args) {
      return run(name, args, (proposed) => Object.assign(this, this.withQuestion(proposed)));
    },
  };
}

function joinable<Answer extends Bubbles>(answer: Answer, reports: Reporter[]): Answer & Joining {
  return {
    ...answer,
    [REPORTS]: reports,
    join(reply, { replyAsks, streamed } = {}) {
      const said = [reply].flat().filter((bubble): bubble is string => Boolean(bubble));
      const chatAsks = replyAsks ?? said.some((bubble) => ASKS.some((pattern) => pattern.test(bubble)));
      const own = streamed ? [] : said;
      const questionId = answer.questionId ?? undefined;
      if (answer.asks || chatAsks) reports.at(-1)?.("asked", chatAsks ? undefined : questionId);
      if (!(answer.asks && chatAsks)) return [...own, ...answer.bubbles];
      for (const report of reports) report("undelivered", questionId);
      return [...own, ...withoutQuestion(answer)];
    },
    reportUndelivered() {
      for (const report of reports) report("undelivered");
    },
  };
}

function withoutQuestion({ asks, bubbles }: Bubbles): string[] {
  return asks ? bubbles.slice(0, -1) : bubbles;
}
