/** The calls whose answers a user sees. `turn` and `checkForHint` fail open: our outage never breaks a chat. */

import { Connection } from "./connection.js";
import { MAX_TIMER_MS, withDeadline } from "./deadline.js";
import { body, idOrNew, isId, query } from "./encoding.js";
import { BadResponse, RateLimited, Unavailable } from "./errors.js";
import { forLog, type Logger, warn } from "./log.js";
import type { Id, ListOptions, MessageOptions, ProposalOptions, Settings, TurnOptions } from "./options.js";
import { Outbox } from "./outbox.js";
import { parse } from "./parsing.js";
import type { Preference, Schemas } from "./results.js";
import { definitions, type ToolFor, type ToolRunner, toolRunner } from "./tools.js";
import { makeProposed, makeTurn, type Proposed, type Reporter, type Turn } from "./turn.js";

const CHAT_TIMEOUT_MS = 500;
const TIMEOUT_MS = 30_000;

const ROUTES = {
  turns: { input: "TurnInput", answer: "Turn" },
  "hints/check": { input: "MessageInput", answer: "HintDecision" },
} as const;

interface Sent {
  userId: Id;
  messageId: Id;
  conversationId?: Id | null | undefined;
  dryRun?: boolean | null | undefined;
  private?: boolean | null | undefined;
}

export class ChatCalls {
  protected readonly connection: Connection;
  protected readonly outbox: Outbox;
  readonly #chatTimeoutMs: number;
  readonly #logger: Logger;
  #hasJoined = false;
  #lastQuestionId = "";

  /** Throws a TypeError for settings that can never work. */
  constructor(settings: Settings) {
    const { url, key, fetch, chatTimeoutMs = CHAT_TIMEOUT_MS, timeoutMs = TIMEOUT_MS, logger, ...others } = settings;
    const [unknown] = Object.keys(others);
    if (unknown) throw new TypeError(`There is no setting called ${unknown}.`);
    if (![chatTimeoutMs, timeoutMs].every((ms) => ms > 0 && ms <= MAX_TIMER_MS)) {
      throw new TypeError("A timeout must be a number of milliseconds, above 0 and below 2³¹.");
    }
    this.#chatTimeoutMs = chatTimeoutMs;
    this.#logger = logger ?? console;
    this.connection = new Connection({ url, key, fetch }, timeoutMs);
    this.outbox = new Outbox(this.connection, this.#logger, chatTimeoutMs);
  }

  /**
   * Hints and preferences in one call, made before the chat writes its reply. Null on any failure.
   *
   * Send the bubbles through the turn's `join`. Where you cannot, pass `reportsDelivery: false`.
   */
  async turn(message: string, options: TurnOptions): Promise<Turn | null> {
    const sentAt = options?.sentAt || new Date(); // Once, so that no retry looks later.
    const reportsDelivery = options?.reportsDelivery ?? true;
    const sent = { ...options, message, messageId: idOrNew(options?.messageId), sentAt, reportsDelivery };
    const [answer, reporters] = [await this.#failOpen("turns", sent), this.#reporters(sent)];
    // A private message writes nothing, so only this report keeps a later yes from an open question.
    if ((!answer || sent.private) && !sent.isGroup) this.#reporters({ ...sent, private: false })[0]?.("missed");
    if (!answer) return null;
    if (answer.questionId && reportsDelivery && !this.#hasJoined && !sent.questionId) {
      if (answer.questionId === this.#lastQuestionId) {
        warn(this.#logger, "A question is being asked again. A typed yes counts only after `join` has sent it.");
      }
      this.#lastQuestionId = answer.questionId;
    }
    return makeTurn(answer, reporters, this.#toolRunner({ ...sent, locale: answer.language ?? sent.locale }));
  }

  /** Tools to pass to an LLM. A turn's `runTool` runs its calls. */
  tools<Api extends keyof ToolFor>(api: Api): ToolFor[Api][] {
    return definitions(api);
  }

  /** The text of a hint to show. Null if there is none, and on any failure. */
  async checkForHint(message: string, options: MessageOptions): Promise<string | null> {
    const sent = { ...options, message, messageId: idOrNew(options?.messageId) };
    return (await this.#failOpen("hints/check", sent))?.hint?.text ?? null;
  }

  /** Proposes to save a value or, with null and `forget`, to forget one. With `ask`, the next `turn` can answer. */
  propose(value: string | null, options: ProposalOptions): Promise<Proposed> {
    return this.#propose(value, options);
  }

  /** All of them, across pages. */
  listPreferences(options: ListOptions): Promise<Preference[]> {
    return this.#list(options);
  }

  /** Gives waiting reports one more `chatTimeoutMs` to go out. This also happens when a program runs to its end. */
  close(): Promise<void> {
    return this.outbox.close();
  }

  async #list(options: ListOptions, signal?: AbortSignal): Promise<Preference[]> {
    const names = { userId: "user_id", category: "category", pageSize: "limit", cursor: "cursor" };
    const preferences: Preference[] = [];
    let cursor: string | null = null;
    for (;;) {
      const route: string = `preferences${query({ ...options, cursor }, names)}`;
      const { results, next } = parse("PreferencePage", await this.connection.call("GET", route, signal && { signal }));
      preferences.push(...results);
      if (!next) return preferences;
      // Only the cursor is taken: behind a proxy, the link may name a host that should not get the key.
      const following = new URLSearchParams(next.split("?")[1]).get("cursor");
      if (!following || following === cursor) throw new BadResponse("The link to the next page leads no further.");
      cursor = following;
    }
  }

  #toolRunner(turn: TurnOptions): ToolRunner {
    const { userId, messageId, conversationId, isGroup, locale, timeZone, reportsDelivery, dryRun } = turn;
    const shared = { userId, messageId, conversationId, isGroup, locale, timeZone, reportsDelivery, dryRun };
    const list = (signal: AbortSignal) => this.#list({ userId, pageSize: 1000 }, signal);
    const calls = { propose: this.#propose.bind(this), list };
    return toolRunner(calls, { ...shared, private: turn.private }, this.#chatTimeoutMs);
  }

  async #propose(value: string | null, options: ProposalOptions, signal?: AbortSignal): Promise<Proposed> {
    const defaults = { polarity: options?.polarity ?? "like", reportsDelivery: options?.reportsDelivery ?? true };
    const sent = { ...options, ...defaults, value, messageId: idOrNew(options?.messageId) };
    const request = { body: body("ProposeInput", sent), ...(signal && { signal }) };
    try {
      await this.outbox.sendFor(sent.userId, signal);
      const answer = parse("Proposed", await this.connection.call("POST", "proposals", request));
      return makeProposed(answer, this.#reporters(sent));
    } catch (error) {
      const mayHaveAsked =
        signal?.aborted ||
        error instanceof BadResponse ||
        (error instanceof Unavailable && !(error instanceof RateLimited));
      if (sent.ask && mayHaveAsked) this.#reportLost(sent);
      throw error;
    }
  }

  async #failOpen<Route extends keyof typeof ROUTES>(
    route: Route,
    sent: Sent,
  ): Promise<Schemas[(typeof ROUTES)[Route]["answer"]] | null> {
    let wasLost = false;
    try {
      return await withDeadline(this.#chatTimeoutMs, async (signal) => {
        const request = { body: body(ROUTES[route].input, sent), signal };
        // A message that is sent again gets its bubbles after all.
        wasLost = this.outbox.discardFor(sent.userId, sent.messageId);
        await this.outbox.sendFor(sent.userId, signal);
        const schema: (typeof ROUTES)[Route]["answer"] = ROUTES[route].answer;
        return parse(schema, await this.connection.call("POST", route, request));
      });
    } catch (error) {
      warn(this.#logger, `The chat goes on without /${route}: ${forLog(error)}`);
      // A message that was turned away made no bubbles, so there are none to take back.
      if (wasLost || !(error instanceof RateLimited)) this.#reportLost(sent);
      return null;
    }
  }

  #reportLost(sent: Sent): void {
    for (const report of this.#reporters(sent)) report("undelivered");
  }

  /** A function that queues reports about this message. There is none for a dry run, a private chat or a bad id. */
  #reporters({ userId, messageId, conversationId, dryRun, private: isPrivate }: Sent): Reporter[] {
    if (dryRun || isPrivate || !isId(userId) || !isId(messageId) || !isId(conversationId ?? "")) return [];
    const ids = { userId: String(userId), messageId: String(messageId), conversationId: conversationId?.toString() };
    const report: Reporter = (what, questionId) => {
      this.#hasJoined ||= what === "asked";
      this.outbox.add({ what, ...ids, questionId, at: new Date() });
    };
    return [report];
  }
}
