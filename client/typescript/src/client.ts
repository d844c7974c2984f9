/** The API's other routes. */

import { ChatCalls } from "./chat-calls.js";
import { THREAD_REPORTS } from "./connection.js";
import { body, encode, idOrNew, query, reportsBody, segment } from "./encoding.js";
import type {
  ConfirmOptions,
  EventOptions,
  EventType,
  ForUser,
  ImportOptions,
  MemoryLinkOptions,
  MergeOptions,
  MessageOptions,
  MetricsOptions,
  PreferenceChanges,
  ProposalChanges,
  RecallOptions,
  ThreadReport,
} from "./options.js";
import { parse, parseFile, type SchemaName } from "./parsing.js";
import type {
  Confirmation,
  HintDecision,
  ImportResult,
  MemoryLink,
  Merged,
  Metrics,
  Preference,
  PreferenceWithHistory,
  Proposal,
  Recall,
  UserFile,
} from "./results.js";

/** Make one and keep it. Every call but `turn` and `checkForHint` rejects with a `HintsiteError` when it fails. */
export class Hintsite extends ChatCalls {
  /** As `checkForHint`, with the hint's id and the reason for the decision. */
  async decideHint(message: string, options: MessageOptions): Promise<HintDecision> {
    return parse("HintDecision", await this.#sendMessage("hints/check", message, options));
  }

  /** False if the service already had this event. */
  async reportEvent(type: EventType, options: EventOptions): Promise<boolean> {
    const event = { ...options, type, eventId: idOrNew(options?.eventId) };
    return parse("Recorded", await this.#send("POST", "hints/events", "EventInput", event)).recorded;
  }

  /** What `turn` and `join` report by themselves, for bubbles that another process sends. Gives how many applied. */
  async reportThreads(reports: readonly ThreadReport[]): Promise<number> {
    return parse("Applied", await this.connection.call("POST", THREAD_REPORTS, { body: reportsBody(reports) })).applied;
  }

  /** Saves nothing: each proposal waits for `confirm`. */
  async detectPreferences(message: string, options: MessageOptions): Promise<Proposal[]> {
    return parse("Detected", await this.#sendMessage("preferences/detect", message, options)).proposals;
  }

  async listProposals(options: ForUser): Promise<Proposal[]> {
    return parse("PendingProposals", await this.connection.call("GET", `proposals${query(options)}`)).results;
  }

  async editProposal(id: string | null, changes: ProposalChanges): Promise<Proposal> {
    return parse("Proposal", await this.#send("PATCH", `proposals/${segment(id)}`, "ProposalEditInput", changes));
  }

  /** Rejects with `Conflict` where a saved preference is in the way and there is no `resolution`. */
  async confirm(id: string | null, options: ConfirmOptions): Promise<Confirmation> {
    return parse("Confirmation", await this.#send("POST", `proposals/${segment(id)}/confirm`, "ConfirmInput", options));
  }

  /** Gives an acknowledgement for the user. */
  async decline(id: string | null, options: ForUser): Promise<string> {
    const route = `proposals/${segment(id)}/decline`;
    return parse("Acknowledgement", await this.#send("POST", route, "UserInput", options)).message;
  }

  async getPreference(id: string, options: ForUser): Promise<PreferenceWithHistory> {
    const route = `preferences/${segment(id)}${query(options)}`;
    return parse("PreferenceWithHistory", await this.connection.call("GET", route));
  }

  /** Rejects with `Conflict` as `confirm` does. */
  async editPreference(id: string, changes: PreferenceChanges): Promise<Preference> {
    return parse("Preference", await this.#send("PATCH", `preferences/${segment(id)}`, "PreferenceEditInput", changes));
  }

  async deletePreference(id: string, options: ForUser): Promise<void> {
    await this.connection.call("DELETE", `preferences/${segment(id)}${query(options)}`, { repeatable: false });
  }

  /** Every need and style, the tastes that bear on a message, and a block of text about them for an LLM. */
  async recall(message: string, options: RecallOptions): Promise<Recall> {
    return parse("Recalled", await this.#send("POST", "preferences/recall", "RecallInput", { ...options, message }));
  }

  /** The user's preferences.json. */
  async exportPreferences(options: ForUser): Promise<UserFile> {
    return parseFile(await this.connection.call("GET", `preferences/export${query(options)}`));
  }

  /** Merges a preferences.json, as its bytes, as its text or parsed. A mem0 export or a plain list becomes proposals. */
  async importPreferences(file: Uint8Array | string | UserFile, options: ImportOptions): Promise<ImportResult> {
    const route = `preferences/import${query(options, { userId: "user_id", dryRun: "dry_run" })}`;
    const content = typeof file === "string" || file instanceof Uint8Array ? file : encode(file);
    return parse("ImportReport", await this.connection.call("POST", route, { body: content, repeatable: false }));
  }

  async getUserData(options: ForUser): Promise<UserFile> {
    return parseFile(await this.connection.call("GET", `user-data${query(options)}`));
  }

  /** False if the service held nothing about the user. */
  async eraseUserData(options: ForUser): Promise<boolean> {
    const route = `user-data${query(options)}`;
    this.outbox.discardFor(options?.userId); // A late report would bring the id back.
    return parse("Erased", await this.connection.call("DELETE", route, { repeatable: false })).erased;
  }

  /** Gives everything about a guest to the user whom they turned out to be. It is safe to repeat. */
  async mergeUsers(options: MergeOptions): Promise<Merged> {
    await this.outbox.sendFor(options?.from); // A late report would bring the guest's id back.
    return parse("Merged", await this.#send("POST", "users/merge", "MergeInput", options));
  }

  /** A link, good for 15 minutes, to the page where this user sees and manages what is remembered. */
  async createMemoryLink(options: MemoryLinkOptions): Promise<MemoryLink> {
    return parse("MemoryLink", await this.#send("POST", "memory-links", "MemoryLinkInput", options));
  }

  async metrics(options: MetricsOptions = {}): Promise<Metrics> {
    const route = `metrics${query(options, { firstDay: "from", lastDay: "to", capability: "capability" })}`;
    return parse("Metrics", await this.connection.call("GET", route));
  }

  /** The counters of the server that answers, in Prometheus's text format. */
  prometheus(): Promise<string> {
    return this.connection.readText("GET", "prometheus");
  }

  /** Rejects unless the service answers. */
  checkHealth(): Promise<void> {
    return this.connection.probe("/healthz");
  }

  /** Rejects unless its database answers too. */
  checkReady(): Promise<void> {
    return this.connection.probe("/readyz");
  }

  #sendMessage(route: string, message: string, options: MessageOptions): Promise<unknown> {
    return this.#send("POST", route, "MessageInput", { ...options, message, messageId: idOrNew(options?.messageId) });
  }

  #send(method: string, route: string, input: SchemaName, fields: object): Promise<unknown> {
    return this.connection.call(method, route, { body: body(input, fields) });
  }
}
