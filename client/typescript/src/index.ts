/** A typed client for Hintsite. `turn` and `checkForHint` fail open; the other calls reject with `HintsiteError`. */

export { Hintsite } from "./client.js";
export * from "./errors.js";
export type { Logger } from "./log.js";
export type * from "./options.js";
export type * from "./results.js";
export type { ToolFor } from "./tools.js";
export type { Proposed, Turn } from "./turn.js";
