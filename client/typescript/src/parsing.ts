/** From JSON to results in camel case. Unknown fields are ignored; a missing or mistyped one is a `BadResponse`. */

import { BadResponse } from "./errors.js";
import { SHAPES } from "./generated/shapes.js";
import type { Schemas, UserFile } from "./results.js";

export type SchemaName = keyof typeof SHAPES;

type Shape =
  | ("any" | "boolean" | "number" | "string" | "time" | SchemaName)
  | { orNull: Shape }
  | { list: Shape }
  | { map: Shape };

interface Field {
  name: string;
  sentAs: string;
  shape: Shape;
  isOptional: boolean;
}

export const FIELDS = Object.fromEntries(
  Object.entries(SHAPES).map(([schema, fields]) => [schema, Object.entries<Shape>(fields).map(toField)]),
) as Record<SchemaName, Field[]>;

export function parse<Name extends SchemaName>(schema: Name, answer: unknown): Schemas[Name] {
  return read(schema, answer, "answer") as Schemas[Name];
}

export function parseFile(answer: unknown): UserFile {
  return read({ map: "any" }, answer, "answer") as UserFile;
}

function toField([key, shape]: [string, Shape]): Field {
  const sentAs = key.replace("?", "");
  const name = sentAs.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return { name, sentAs, shape, isOptional: key.endsWith("?") };
}

function read(shape: Shape, value: unknown, name: string): unknown {
  if (typeof shape === "object") {
    if ("orNull" in shape) return value === null || value === undefined ? null : read(shape.orNull, value, name);
    if ("list" in shape && Array.isArray(value)) return value.map((item) => read(shape.list, item, name));
    if ("map" in shape && isObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, read(shape.map, item, name)]));
    }
  } else if (shape === "any" || shape === typeof value) {
    return value;
  } else if (shape === "time") {
    if (typeof value === "string" && !Number.isNaN(Date.parse(value))) return new Date(value);
  } else if (shape in FIELDS && isObject(value)) {
    return readFields(FIELDS[shape as SchemaName], value);
  }
  throw new BadResponse(`The service's ${name} is missing or has the wrong type.`);
}

function readFields(fields: Field[], answer: Record<string, unknown>): object {
  const result: Record<string, unknown> = {};
  for (const { name, sentAs, shape, isOptional } of fields) {
    const isAbsent = answer[sentAs] === undefined || answer[sentAs] === null;
    const mayBeNull = typeof shape === "object" && "orNull" in shape;
    if (!(isOptional && isAbsent) || mayBeNull) result[name] = read(shape, answer[sentAs], sentAs);
  }
  return result;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
