/** How arguments go into a request. */

import { Invalid } from "./errors.js";
import type { Id } from "./options.js";
import { FIELDS, type SchemaName } from "./parsing.js";

const RECENT_MESSAGES_READ = 10;

/** Chosen before the first try, so that every retry carries the same one. */
export function idOrNew(given: Id | null | undefined): Id {
  return given === undefined || given === null || given === "" ? crypto.randomUUID() : given;
}

export function isId(value: unknown): value is Id {
  return typeof value === "string" || typeof value === "bigint" || Number.isSafeInteger(value);
}

/** The JSON for one of the API's inputs. */
export function body(schema: SchemaName, options: object): string {
  const fields = fieldsOf(schema, options);
  if (Array.isArray(fields.recent_messages)) {
    fields.recent_messages = fields.recent_messages.slice(-RECENT_MESSAGES_READ);
  }
  return encode(fields);
}

/** The JSON for /turns/reports. */
export function reportsBody(reports: readonly object[]): string {
  return encode({ reports: reports.map((report) => fieldsOf("ThreadReportInput", report)) });
}

function fieldsOf(schema: SchemaName, options: object): Record<string, unknown> {
  return renamed(options, Object.fromEntries(FIELDS[schema].map((field) => [field.name, field.sentAs])));
}

/** A query string. `names` has the service's name for each option. */
export function query(options: object, names: Record<string, string> = { userId: "user_id" }): string {
  const pairs = Object.entries(renamed(options, names))
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name}=${inUrl(value)}`);
  return pairs.length ? `?${pairs.join("&")}` : "";
}

/** An id as one part of a path, unable to name another route. */
export function segment(id: string | null): string {
  if (!id || id === "." || id === "..") throw new Invalid("This is not an id. A dry run gives none.", { field: "id" });
  return inUrl(id);
}

export function encode(fields: object): string {
  try {
    return JSON.stringify(fields, asJson);
  } catch (cause) {
    throw new Invalid("An argument cannot be written as JSON.", { cause });
  }
}

/** The service ignores unknown fields, so a misspelt `isGroup` would pass unnoticed. */
function renamed(options: object, names: Record<string, string>): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(options ?? {})) {
    if (!Object.hasOwn(names, name)) throw new Invalid("There is no such argument.", { field: name });
    if (name.endsWith("Id") && typeof value === "number" && !isId(value)) {
      throw new Invalid("A number cannot hold this id exactly. Pass a string.", { field: name });
    }
    fields[names[name] as string] = value;
  }
  return fields;
}

/** By itself, JSON.stringify turns NaN or a bad date into null, and a Map or a Set into {}. */
function asJson(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const given = this[name];
  if (typeof given === "bigint") return String(given);
  if (given instanceof Map) return Object.fromEntries(given);
  if (given instanceof Date) return given.toISOString();
  if (given instanceof Set || given instanceof Promise || (typeof given === "number" && !Number.isFinite(given))) {
    throw new TypeError(`${name} has no JSON form`);
  }
  return value;
}

function inUrl(value: unknown): string {
  try {
    if (!isId(value) && typeof value !== "boolean") throw new TypeError("Not a text, a whole number or a boolean");
    return encodeURIComponent(String(value));
  } catch (cause) {
    throw new Invalid("An argument cannot be written in a URL.", { cause });
  }
}
