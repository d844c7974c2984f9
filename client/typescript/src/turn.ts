/** The answers that hold bubbles, and how they join the chat's own reply. */

import type { Schemas } from "./results.js";

const QUESTION_MARK = /\?(?![\p{L}\p{N}_])|[\uff1f\u061f]/u; // In a URL, a word follows it.
const REPORTS = Symbol("reports");

/** Takes a question's id if only that was lost. */
export type Report = (questionId?: string) => void;

type Reply = string | readonly (string | null | undefined)[] | null | undefined;

interface Bubbles {
  bubbles: string[];
  /** The last bubble is a question that waits for an answer. */
  asks: boolean;
  questionId?: string | null;
}

interface Joining {
  /**
   * The bubbles to send: the chat's own, then ours.
   *
   * After two questions a "yes" could answer either, so ours is then dropped and reported as undelivered.
   * A reply asks if it has a question mark; pass `replyAsks` where you know better.
   */
  join(reply?: Reply, options?: { replyAsks?: boolean }): string[];
  /** Say that the bubbles never reached the user. Returns at once; the report goes out in the background. */
  reportUndelivered(): void;
  readonly [REPORTS]: Report[];
}

/** With `ask`, `bubbles` holds the one question that is now open. */
export type Proposed = Schemas["Proposed"] & Bubbles & Joining;

export type Turn = Schemas["Turn"] &
  Joining & {
    /** This turn, ending in the question of `propose` with `ask`. Only one is open at a time. */
    withQuestion(proposed: Proposed): Turn;
  };

export function makeProposed(answer: Schemas["Proposed"], reports: Report[]): Proposed {
  const asks = answer.bubbles.length > 0;
  return joinable({ ...answer, asks }, asks ? reports : []);
}

export function makeTurn(answer: Schemas["Turn"], reports: Report[]): Turn {
  const turn: Turn = {
    ...joinable(answer, reports),
    withQuestion(proposed) {
      if (!proposed.asks) return turn;
      const { asks, questionId, askedAt, proposals } = proposed;
      const bubbles = [...withoutQuestion(answer), ...proposed.bubbles];
      return makeTurn({ ...answer, bubbles, asks, questionId, askedAt, proposals }, [...reports, ...proposed[REPORTS]]);
    },
  };
  return turn;
}

function joinable<Answer extends Bubbles>(answer: Answer, reports: Report[]): Answer & Joining {
  return {
    ...answer,
    [REPORTS]: reports,
    join(reply, { replyAsks } = {}) {
      const own = [reply].flat().filter((bubble): bubble is string => Boolean(bubble));
      const bothAsk = answer.asks && (replyAsks ?? own.some((bubble) => QUESTION_MARK.test(bubble)));
      if (!bothAsk) return [...own, ...answer.bubbles];
      for (const report of reports) report(answer.questionId ?? undefined);
      return [...own, ...withoutQuestion(answer)];
    },
    reportUndelivered() {
      for (const report of reports) report();
    },
  };
}

function withoutQuestion({ asks, bubbles }: Bubbles): string[] {
  return asks ? bubbles.slice(0, -1) : bubbles;
}
