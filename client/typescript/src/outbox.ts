/** Reports of undelivered messages, kept until the service has them. */

import type { Connection } from "./connection.js";
import { sleep, withDeadline } from "./deadline.js";
import { body } from "./encoding.js";
import { RateLimited, Unavailable } from "./errors.js";
import { forLog, type Logger, warn } from "./log.js";
import type { Id } from "./options.js";

const MAX_REPORTS = 1000;
const RESEND_MS = 1000;
const BACKGROUND_TIMEOUT_MS = 3000; // A request keeps the process alive, so a silent service gets no longer.
const CLOSING_WAIT_MS = 5000; // How long `close` may sit out Retry-After.

interface Undelivered {
  userId: string;
  messageId: string;
  /** Only this question was lost, and any hint was sent. */
  questionId: string | undefined;
}

/** Those with reports. One listener serves them all, and is there only while it is needed. */
const unfinished = new Set<Outbox>();

function closeUnfinished(): void {
  for (const outbox of unfinished) void outbox.close();
}

export class Outbox {
  readonly #reports = new Map<string, Undelivered>(); // By their JSON, oldest first.
  #isSending = false;
  #closing: Promise<void> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly logger: Logger,
    private readonly closingMs: number,
  ) {}

  add(userId: Id, messageId: Id, questionId: string | undefined): void {
    // The oldest stay: they were under way as the outage began, so the service may have acted on them.
    if (this.#reports.size >= MAX_REPORTS) return;
    const report = { userId: String(userId), messageId: String(messageId), questionId };
    this.#reports.set(body("EventInput", { type: "undelivered", ...report }), report);
    if (unfinished.size === 0) process.on("beforeExit", closeUnfinished);
    unfinished.add(this);
    if (!this.#isSending) void this.#keepSending();
  }

  /** Goes before a user's next message, or their "sure" could answer a question that they never saw. */
  async sendFor(userId: Id, signal?: AbortSignal): Promise<void> {
    for (const event of this.#eventsOf(userId)) await this.#send(event, signal);
  }

  /** Returns whether any was waiting. */
  discardFor(userId: Id, messageId?: Id): boolean {
    const events = this.#eventsOf(userId, messageId);
    for (const event of events) this.#remove(event);
    return events.length > 0;
  }

  /** Never rejects. */
  close(): Promise<void> {
    this.#closing ??= this.#sendForTheLastTime().finally(() => {
      this.#closing = undefined;
    });
    return this.#closing;
  }

  #eventsOf(userId: Id, messageId?: Id): string[] {
    return [...this.#reports]
      .filter(([, report]) => report.userId === String(userId))
      .filter(([, report]) => messageId === undefined || report.messageId === String(messageId))
      .map(([event]) => event);
  }

  #remove(event: string): void {
    this.#reports.delete(event);
    if (this.#reports.size === 0) unfinished.delete(this);
    if (unfinished.size === 0) process.off("beforeExit", closeUnfinished);
  }

  /** Its pauses do not keep the process alive: when nothing else does, `beforeExit` closes the outbox. */
  async #keepSending(): Promise<void> {
    this.#isSending = true;
    while (this.#reports.size > 0) {
      try {
        await withDeadline(BACKGROUND_TIMEOUT_MS, (signal) => this.#sendAll(signal));
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RESEND_MS).unref());
      }
    }
    this.#isSending = false;
  }

  async #sendForTheLastTime(): Promise<void> {
    const giveUpAt = performance.now() + CLOSING_WAIT_MS;
    while (this.#reports.size > 0) {
      try {
        await withDeadline(this.closingMs, (signal) => this.#sendAll(signal));
      } catch (error) {
        if (!(error instanceof RateLimited) || performance.now() + error.retryAfterMs > giveUpAt) break;
        await sleep(error.retryAfterMs);
      }
    }
    if (this.#reports.size === 0) return;
    warn(this.logger, `Closing without reporting ${this.#reports.size} undelivered messages.`);
    for (const event of this.#reports.keys()) this.#remove(event);
  }

  async #sendAll(signal: AbortSignal): Promise<void> {
    for (const event of this.#reports.keys()) await this.#send(event, signal);
  }

  /** Two callers may send the same report at once. The service counts it once. */
  async #send(event: string, signal: AbortSignal | undefined): Promise<void> {
    if (!this.#reports.has(event)) return;
    try {
      await this.connection.call("POST", "hints/events", { body: event, signal });
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      warn(this.logger, `The report of an undelivered message was refused: ${forLog(error)}`);
    }
    this.#remove(event);
  }
}
