/** Time limits that cover the whole of a job. */

import { Unavailable } from "./errors.js";

export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Ends on time even if `work` ignores its signal. */
export async function withDeadline<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const error = new Unavailable(`No answer came within ${ms / 1000} seconds.`);
      reject(error);
      controller.abort(error);
    }, ms);
  });
  try {
    return await Promise.race([expiry, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.ceil(ms)));
}
