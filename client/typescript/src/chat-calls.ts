/** The calls whose answers a user sees. `turn` and `checkForHint` fail open: our outage never breaks a chat. */

import { Connection } from "./connection.js";
import { MAX_TIMER_MS, withDeadline } from "./deadline.js";
import { body, idOrNew, isId } from "./encoding.js";
import { BadResponse, RateLimited, Unavailable } from "./errors.js";
import { forLog, type Logger, warn } from "./log.js";
import type { Id, MessageOptions, ProposalOptions, Settings, TurnOptions } from "./options.js";
import { Outbox } from "./outbox.js";
import { parse } from "./parsing.js";
import type { Schemas } from "./results.js";
import { makeProposed, makeTurn, type Proposed, type Report, type Turn } from "./turn.js";

const CHAT_TIMEOUT_MS = 500;
const TIMEOUT_MS = 30_000;

const ROUTES = {
  turns: { input: "TurnInput", answer: "Turn" },
  "hints/check": { input: "MessageInput", answer: "HintDecision" },
} as const;

interface Sent {
  userId: Id;
  messageId: Id;
  dryRun?: boolean | null | undefined;
}

export class ChatCalls {
  protected readonly connection: Connection;
  protected readonly outbox: Outbox;
  readonly #chatTimeoutMs: number;
  readonly #logger: Logger;
  #lastAskedAt = 0;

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

  /** Hints and preferences in one call, made before the chat writes its reply. Null on any failure. */
  async turn(message: string, options: TurnOptions): Promise<Turn | null> {
    // Once, so that no retry looks later. Even if our clock is behind, it follows each question seen so far.
    const sentAt = options?.sentAt || new Date(Math.max(Date.now(), this.#lastAskedAt));
    const sent = { ...options, message, messageId: idOrNew(options?.messageId), sentAt };
    const answer = await this.#failOpen("turns", sent);
    if (!answer) return null;
    this.#noteQuestion(answer.askedAt);
    return makeTurn(answer, this.#reporters(sent));
  }

  /** The text of a hint to show. Null if there is none, and on any failure. */
  async checkForHint(message: string, options: MessageOptions): Promise<string | null> {
    const sent = { ...options, message, messageId: idOrNew(options?.messageId) };
    return (await this.#failOpen("hints/check", sent))?.hint?.text ?? null;
  }

  /** What the chat's own LLM has noticed. Saves nothing. With `ask`, the user's next `turn` can answer. */
  async propose(value: string, options: ProposalOptions): Promise<Proposed> {
    const sent = { ...options, value, polarity: options?.polarity ?? "like", messageId: idOrNew(options?.messageId) };
    const request = { body: body("ProposeInput", sent) };
    try {
      await this.outbox.sendFor(sent.userId);
      const answer = parse("Proposed", await this.connection.call("POST", "proposals", request));
      this.#noteQuestion(answer.askedAt);
      return makeProposed(answer, this.#reporters(sent));
    } catch (error) {
      const mayHaveAsked =
        error instanceof BadResponse || (error instanceof Unavailable && !(error instanceof RateLimited));
      if (sent.ask && mayHaveAsked) this.#reportLost(sent);
      throw error;
    }
  }

  /** Gives waiting reports one more `chatTimeoutMs` to go out. This also happens when a program runs to its end. */
  close(): Promise<void> {
    return this.outbox.close();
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
      // A message that was turned away made no bubbles, and its report would only add to the excess.
      if (wasLost || !(error instanceof RateLimited)) this.#reportLost(sent);
      return null;
    }
  }

  #noteQuestion(askedAt: Date | null | undefined): void {
    // A Date drops the service's microseconds, which would put an answer just before its question.
    if (askedAt) this.#lastAskedAt = Math.max(this.#lastAskedAt, askedAt.getTime() + 1);
  }

  #reportLost(sent: Sent): void {
    for (const report of this.#reporters(sent)) report();
  }

  #reporters({ userId, messageId, dryRun }: Sent): Report[] {
    if (dryRun || !isId(userId) || !isId(messageId)) return [];
    return [(questionId) => this.outbox.add(userId, messageId, questionId)];
  }
}
