/** One error for each way in which a call can fail. */

import type { Preference } from "./results.js";

interface Details extends ErrorOptions {
  status?: number;
  code?: string;
  field?: string | null;
}

/** `status` is null where no answer came. `code` and `field` are the service's own, where it gave them. */
export class HintsiteError extends Error {
  override name = "HintsiteError";
  readonly status: number | null;
  readonly code: string | null;
  readonly field: string | null;

  constructor(message: string, details: Details = {}) {
    super(details.field ? `${details.field}: ${message}` : message, details);
    this.status = details.status ?? null;
    this.code = details.code ?? null;
    this.field = details.field ?? null;
  }
}

/** 400, or an argument that cannot be sent. */
export class Invalid extends HintsiteError {
  override name = "Invalid";
}

/** 401: the key is unknown or revoked. */
export class Unauthorized extends HintsiteError {
  override name = "Unauthorized";
}

/** 403: the call is outside the key's scopes. */
export class Forbidden extends HintsiteError {
  override name = "Forbidden";
}

/** 404: there is no such object, or it is another user's. */
export class NotFound extends HintsiteError {
  override name = "NotFound";
}

/** 409: the object is in the wrong state. After a save, `conflicts` lists the preferences in the way. */
export class Conflict extends HintsiteError {
  override name = "Conflict";
  conflicts: Preference[] = [];
}

/** 413. */
export class TooLarge extends HintsiteError {
  override name = "TooLarge";
}

/** No answer in time, no connection, or 502, 503 or 504. A later try may work. */
export class Unavailable extends HintsiteError {
  override name = "Unavailable";
}

/** 429: the key is past its rate, and the service did nothing. */
export class RateLimited extends Unavailable {
  override name = "RateLimited";
  retryAfterMs = 1000;
}

/** The answer is not what the API promises. */
export class BadResponse extends HintsiteError {
  override name = "BadResponse";
}
