/** One call over HTTP: a deadline for the whole of it, retries, and typed errors. */

import { json, refusal } from "./answers.js";
import { sleep, withDeadline } from "./deadline.js";
import { RateLimited, Unavailable } from "./errors.js";
import type { Settings } from "./options.js";
import { Slots } from "./slots.js";

const RETRY_PAUSES_MS = [0, 50]; // The first is for a kept connection that the other side has closed.
const MAX_CONNECTIONS = 32;
/** The one route to which the key's rate does not apply. */
export const THREAD_REPORTS = "turns/reports";

interface Call {
  body?: string | Uint8Array;
  /** False for a call that would answer differently a second time. It is tried once. */
  repeatable?: boolean;
  /** A shorter deadline than the connection's. Such a call does not sit out a Retry-After either. */
  signal?: AbortSignal | undefined;
}

export class Connection {
  readonly #url: string;
  readonly #headers: Headers;
  readonly #fetch: typeof fetch | undefined;
  readonly #timeoutMs: number;
  readonly #slots = new Slots(MAX_CONNECTIONS);
  // After a 429, nothing is sent before this time. THREAD_REPORTS has a time of its own.
  readonly #hold = { until: 0 };
  readonly #reportsHold = { until: 0 };

  constructor({ url = "", key = "", fetch }: Settings, timeoutMs: number) {
    if (!/^https?:\/\/[^@/]+(\/|$)/.test(url) || !URL.canParse(url)) {
      throw new TypeError("The URL must start with http:// or https://, and hold no login.");
    }
    if (!/^[ -~]+$/.test(key.trim())) throw new TypeError("The API key is empty, or has a character that no key has.");
    this.#url = url.replace(/\/+$/, "").replace(/\/api\/v1$/, "");
    // Node loads `fetch` along with `Headers`: here, and not within the first message's deadline.
    this.#headers = new Headers({ Authorization: `Bearer ${key.trim()}`, "Content-Type": "application/json" });
    this.#fetch = fetch;
    this.#timeoutMs = timeoutMs;
  }

  async call(method: string, route: string, call: Call = {}): Promise<unknown> {
    return json(await this.readText(method, route, call));
  }

  readText(method: string, route: string, { body, repeatable = true, signal }: Call = {}): Promise<string> {
    const pauses = repeatable ? [0, ...RETRY_PAUSES_MS] : [0];
    const hold = route === THREAD_REPORTS ? this.#reportsHold : this.#hold;
    const keepTrying = (signal: AbortSignal, maxWaitMs: number) =>
      this.#keepTrying(() => this.#send(method, `/api/v1/${route}`, body, signal), pauses, maxWaitMs, hold);
    return signal ? keepTrying(signal, 0) : withDeadline(this.#timeoutMs, (own) => keepTrying(own, this.#timeoutMs));
  }

  throwIfRateLimited(): void {
    if (this.#hold.until > performance.now()) throw stillLimited(this.#hold.until - performance.now());
  }

  async probe(path: string): Promise<void> {
    await withDeadline(this.#timeoutMs, (signal) => this.#send("GET", path, undefined, signal));
  }

  async #keepTrying(
    send: () => Promise<string>,
    pauses: number[],
    maxWaitMs: number,
    hold: { until: number },
  ): Promise<string> {
    const waitsUntil = performance.now() + maxWaitMs;
    let failure: Unavailable | undefined;
    for (const pause of pauses) {
      if (hold.until > Math.max(waitsUntil, performance.now())) break;
      const waitMs = Math.max(pause, hold.until - performance.now());
      if (waitMs > 0) await sleep(waitMs);
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        if (error instanceof RateLimited) {
          hold.until = performance.now() + error.retryAfterMs;
          if (failure && !(failure instanceof RateLimited)) continue; // An earlier try may have been taken.
        }
        failure = error;
      }
    }
    throw failure ?? stillLimited(hold.until - performance.now());
  }

  async #send(method: string, path: string, body: Call["body"], signal: AbortSignal): Promise<string> {
    const request: RequestInit = { method, headers: this.#headers, body, signal, redirect: "manual" };
    const [response, text] = await this.#slots.use(signal, async () => {
      try {
        const response = await (this.#fetch ?? fetch)(this.#url + path, request);
        return [response, await response.text()] as const;
      } catch (cause) {
        throw new Unavailable(`The service cannot be reached (${codeOf(cause)}).`, { cause });
      }
    });
    if (!response.ok) throw refusal(response, text);
    return text;
  }
}

function stillLimited(retryAfterMs: number): RateLimited {
  const error = new RateLimited("The key is past its rate.", { status: 429, code: "rate_limited" });
  return Object.assign(error, { retryAfterMs });
}

/** Such as ECONNREFUSED. The error's own words might quote the request. */
function codeOf(error: unknown): string {
  const { cause, name } = Object(error) as { cause?: { code?: string }; name?: string };
  return cause?.code ?? name ?? "Error";
}
