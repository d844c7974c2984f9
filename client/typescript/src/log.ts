/** Warnings, which hold neither the user's words nor the key. */

import { HintsiteError } from "./errors.js";

export interface Logger {
  warn(message: string): unknown;
}

const CAUSES = new Map([
  ["unauthorized", "the key is unknown or revoked"],
  ["forbidden", "the key lacks the chat scope"],
  ["rate_limited", "the key is past its rate"],
]);

/** Not even a broken logger may break a chat. */
export function warn(logger: Logger, message: string): void {
  (async () => logger.warn(`Hintsite: ${message}`))().catch(() => {});
}

/** Leaves out any wording that is not this package's own, which might quote the message. */
export function forLog(error: unknown): string {
  if (!(error instanceof HintsiteError)) return error instanceof Error ? error.name : "Error";
  if (error.code === null) return `${error.name}: ${error.message}`;
  const details = [`status ${error.status}`, error.field && `field ${error.field}`, CAUSES.get(error.code)];
  return `${error.name}: ${details.filter(Boolean).join(", ")}`;
}
