/** The body of an answer, as JSON or as the error that it stands for. */

import * as errors from "./errors.js";
import { parse } from "./parsing.js";
import type { Schemas } from "./results.js";

const MAX_RETRY_AFTER_SECONDS = 60; // So that one odd answer cannot silence the client for a day.

const BY_STATUS: Record<number, typeof errors.HintsiteError> = {
  400: errors.Invalid,
  401: errors.Unauthorized,
  403: errors.Forbidden,
  404: errors.NotFound,
  409: errors.Conflict,
  413: errors.TooLarge,
  429: errors.RateLimited,
  502: errors.Unavailable,
  503: errors.Unavailable,
  504: errors.Unavailable,
};

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new errors.BadResponse("The answer is not JSON.");
  }
}

export function refusal({ status, headers }: Response, text: string): errors.HintsiteError {
  const Kind = BY_STATUS[status] ?? errors.HintsiteError;
  const answer = problemIn(text);
  const { message = `The answer has status ${status}.`, ...details } = answer?.error ?? {};
  const error = new Kind(message, { status, ...details });
  if (error instanceof errors.Conflict) error.conflicts = answer?.conflicts ?? [];
  if (error instanceof errors.RateLimited) {
    const seconds = Number(headers.get("Retry-After")) || 1;
    error.retryAfterMs = 1000 * Math.min(Math.max(seconds, 1), MAX_RETRY_AFTER_SECONDS);
  }
  return error;
}

function problemIn(text: string): Schemas["Conflict"] | null {
  try {
    return parse("Conflict", json(text));
  } catch {
    return null; // A proxy's own page, most likely.
  }
}
