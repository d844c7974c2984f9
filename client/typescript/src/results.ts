/** What the service answers. A newer service may add to codes such as `reason`, and they are passed on. */

import type { components } from "./generated/types.js";

export type Schemas = components["schemas"];

export type Candidate = Schemas["Candidate"];
export type Confirmation = Schemas["Confirmation"];
export type Hint = Schemas["Hint"];
export type HintDecision = Schemas["HintDecision"];
export type ImportResult = Schemas["ImportReport"];
export type MemoryLink = Schemas["MemoryLink"];
export type Merged = Schemas["Merged"];
export type Metrics = Schemas["Metrics"];
export type Preference = Schemas["Preference"];
export type PreferenceWithHistory = Schemas["PreferenceWithHistory"];
export type Proposal = Schemas["Proposal"];
export type Recall = Schemas["Recalled"];

/** A file for the user, such as preferences.json. Its fields keep the service's spelling. */
export type UserFile = Record<string, unknown>;
