/** What callers pass. Each call takes its subject, such as the message, and then the rest by name. */

import type { Logger } from "./log.js";
import type { Schemas } from "./results.js";

export type Id = string | number | bigint;
export type EventType = Schemas["TypeEnum"];

export interface Settings {
  /** Such as `http://127.0.0.1:8000`. Like `key`, it may come straight from `process.env`, and must be set. */
  url: string | undefined;
  key: string | undefined;
  /** For the whole of `turn` or `checkForHint`, retries included. 500 by default. */
  chatTimeoutMs?: number;
  /** For the whole of any other call. 30,000 by default. */
  timeoutMs?: number;
  /** `console` by default. */
  logger?: Logger;
  /** Your own, such as one that goes through a proxy. */
  fetch?: typeof fetch;
}

export interface ForUser {
  userId: Id;
}

type Accepted<Name, Value> = Name extends "messageId" | "eventId" | "conversationId"
  ? Id
  : Value extends Date
    ? Date | string
    : Value extends (infer Item)[]
      ? readonly Item[]
      : Value;

/** The fields of a request, less those that the call takes in another way. */
type Options<Input, Others extends keyof Input = never> = ForUser & {
  [Name in keyof Omit<Input, Others | "userId">]?: Accepted<Name, Input[Name]> | null | undefined;
};

export type TurnOptions = Options<Schemas["TurnInput"], "message">;
export type MessageOptions = Options<Schemas["MessageInput"], "message">;
export type EventOptions = Options<Schemas["EventInput"], "type">;
export type ThreadReport = Options<Schemas["ThreadReportInput"]> & Pick<Schemas["ThreadReportInput"], "what">;
export type ProposalOptions = Options<Schemas["ProposeInput"], "value">;
export type MemoryLinkOptions = Options<Schemas["MemoryLinkInput"]>;
export type ProposalChanges = Options<Schemas["ProposalEditInput"]>;
export type ConfirmOptions = Options<Schemas["ConfirmInput"]>;
export type PreferenceChanges = Options<Schemas["PreferenceEditInput"]>;
export type RecallOptions = Options<Schemas["RecallInput"], "message">;

export interface MergeOptions {
  /** The guest, who is unknown afterwards. */
  from: Id;
  into: Id;
}

export interface ListOptions extends ForUser {
  /** A prefix, such as "travel". */
  category?: string;
  pageSize?: number;
}

export interface ImportOptions extends ForUser {
  dryRun?: boolean;
}

export interface MetricsOptions {
  /** Such as "2026-01-31". Both days are included. By default, the last 30. */
  firstDay?: string;
  lastDay?: string;
  /** Only the hint with this slug. */
  capability?: string;
}
