/** Reports about the chat's own side, which go out in the background and are kept until the service has them. */

import { type Connection, THREAD_REPORTS } from "./connection.js";
import { sleep, withDeadline } from "./deadline.js";
import { body, reportsBody } from "./encoding.js";
import { Invalid, RateLimited, Unavailable } from "./errors.js";
import { forLog, type Logger, warn } from "./log.js";
import type { Id } from "./options.js";

const MAX_REPORTS = 10_000;
const BATCH = 100;
const RESEND_MS = 1000;
const BACKGROUND_TIMEOUT_MS = 3000; // A request keeps the process alive, so a silent service gets no longer.
const CLOSING_WAIT_MS = 5000; // How long `close` may sit out Retry-After.

/**
 * What became of one message's bubbles.
 *
 * - asked: A question went out: the service's if there is a `questionId`, or else the chat's own.
 * - missed: The service never answered the message.
 * - undelivered: The bubbles never reached the user. With a `questionId`, only that question was lost.
 */
export interface Report {
  what: "asked" | "missed" | "undelivered";
  userId: string;
  messageId: string;
  conversationId: string | undefined;
  questionId: string | undefined;
  at: Date;
}

/** Those with reports. One listener serves them all, and is there only while it is needed. */
const unfinished = new Set<Outbox>();

function closeUnfinished(): void {
  for (const outbox of unfinished) void outbox.close();
}

export class Outbox {
  readonly #reports = new Set<Report>(); // Oldest first.
  #isSending = false;
  #closing: Promise<void> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly logger: Logger,
    private readonly closingMs: number,
  ) {}

  add(report: Report): void {
    // The oldest stay: they were under way as the outage began, so the service may have acted on them.
    if (this.#reports.size >= MAX_REPORTS) return;
    this.#reports.add(report);
    if (unfinished.size === 0) process.on("beforeExit", closeUnfinished);
    unfinished.add(this);
    if (!this.#isSending) void this.#keepSending();
  }

  /** Send a user's reports now. They go before the next message, which may be a yes that depends on them. */
  async sendFor(userId: Id, signal?: AbortSignal): Promise<void> {
    if (signal) this.connection.throwIfRateLimited();
    await this.#send(this.#reportsOf(userId), signal);
  }

  /** Drop a user's reports, or those that say that one message failed. Returns whether any said "undelivered". */
  discardFor(userId: Id, messageId?: Id): boolean {
    const found = this.#reportsOf(userId).filter(
      (report) => messageId === undefined || (report.messageId === String(messageId) && report.what !== "asked"),
    );
    this.#remove(found);
    return found.some((report) => report.what === "undelivered");
  }

  /** Never rejects. */
  close(): Promise<void> {
    this.#closing ??= this.#sendForTheLastTime().finally(() => {
      this.#closing = undefined;
    });
    return this.#closing;
  }

  #reportsOf(userId: Id): Report[] {
    return [...this.#reports].filter((report) => report.userId === String(userId));
  }

  #remove(reports: Report[]): void {
    for (const report of reports) this.#reports.delete(report);
    if (this.#reports.size === 0) unfinished.delete(this);
    if (unfinished.size === 0) process.off("beforeExit", closeUnfinished);
  }

  /** Its pauses do not keep the process alive: when nothing else does, `beforeExit` closes the outbox. */
  async #keepSending(): Promise<void> {
    this.#isSending = true;
    while (this.#reports.size > 0) {
      try {
        await withDeadline(BACKGROUND_TIMEOUT_MS, (signal) => this.#send([...this.#reports], signal));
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
        await withDeadline(this.closingMs, (signal) => this.#send([...this.#reports], signal));
      } catch (error) {
        if (!(error instanceof RateLimited) || performance.now() + error.retryAfterMs > giveUpAt) break;
        await sleep(error.retryAfterMs);
      }
    }
    if (this.#reports.size === 0) return;
    const messages = new Set([...this.#reports].map(({ userId, messageId }) => JSON.stringify([userId, messageId])));
    warn(this.logger, `Closing without reporting what became of ${messages.size} messages.`);
    this.#remove([...this.#reports]);
  }

  /** Two callers may send the same report at once. The service counts it once. */
  async #send(reports: Report[], signal: AbortSignal | undefined): Promise<void> {
    const ofThreads = reports.filter((report) => report.what !== "undelivered");
    for (let start = 0; start < ofThreads.length; start += BATCH) {
      await this.#post(ofThreads.slice(start, start + BATCH), signal);
    }
    for (const report of reports) if (report.what === "undelivered") await this.#post([report], signal);
  }

  async #post(batch: Report[], signal: AbortSignal | undefined): Promise<void> {
    const reports = batch.filter((report) => this.#reports.has(report));
    if (reports.length === 0) return;
    try {
      const [route, sent] = routeAndBody(reports);
      await this.connection.call("POST", route, { body: sent, signal });
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      // One bad id must not cost the others their reports.
      if (error instanceof Invalid && reports.length > 1) for (const one of reports) await this.#post([one], signal);
      else warn(this.logger, `A report about a message was refused: ${forLog(error)}`);
    }
    this.#remove(reports);
  }
}

function routeAndBody(reports: Report[]): [string, string] {
  const { what, at: _, ...event } = reports[0] as Report;
  if (what === "undelivered") return ["hints/events", body("EventInput", { type: what, ...event })];
  return [THREAD_REPORTS, reportsBody(reports.map(({ messageId: _, ...report }) => report))];
}
