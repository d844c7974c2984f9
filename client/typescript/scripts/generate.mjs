// Reads the OpenAPI document from standard input and writes src/generated/. With --check, it only compares.

import { readFileSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const HEADER = "// Made from the OpenAPI document by `npm run generate`. Do not edit.\n\n";
const DOCUMENTS = ["PreferencesFile", "UserData"]; // Handed over as they are, so they keep their own spelling.

const camelCase = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

function inCamelCase(schema) {
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties).map(([name, field]) => [camelCase(name), field]);
  return { ...schema, properties: Object.fromEntries(fields), required: schema.required?.map(camelCase) };
}

function withShortComments(code) {
  return code
    .replace(/^ *(\/\*)?\* (Format:|@enum|@default) .*\n/gm, "")
    .replaceAll("@description ", "")
    .replace(/\/\*\*\n *\* (.*)\n *\*\//g, "/** $1 */")
    .replace(/^ *\/\*\*\n *\*\/\n/gm, "");
}

async function types({ openapi, info }, schemas) {
  const nodes = await openapiTS(
    { openapi, info, components: { schemas: mapValues(schemas, inCamelCase) } },
    {
      defaultNonNullable: false,
      transform: ({ format, type }) =>
        format === "date-time"
          ? ts.factory.createTypeReferenceNode(type.includes("null") ? "Date | null" : "Date")
          : undefined,
    },
  );
  return withShortComments(astToString(nodes));
}

/** In the notation of `Shape`, in src/parsing.ts. */
function shapeOf(schema, schemas) {
  const choices =
    schema.oneOf ?? schema.allOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (choices) {
    const [only, ...others] = choices.filter(({ type }) => type !== "null");
    const shape = others.length ? "any" : shapeOf(only, schemas);
    return choices.some(({ type }) => type === "null") ? { orNull: shape } : shape;
  }
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return schemas[name].properties ? name : shapeOf(schemas[name], schemas);
  }
  if (schema.format === "date-time") return "time";
  if (schema.type === "array") return { list: shapeOf(schema.items, schemas) };
  if (schema.type === "object") return { map: shapeOf(schema.additionalProperties ?? {}, schemas) };
  return schema.type === "integer" ? "number" : (schema.type ?? "any");
}

function shapes(schemas) {
  const lines = Object.entries(schemas)
    .filter(([, schema]) => schema.properties)
    .map(([name, { properties, required = [] }]) => {
      const fields = Object.entries(properties).map(([field, schema]) => [
        required.includes(field) ? field : `${field}?`,
        shapeOf(schema, schemas),
      ]);
      return `  ${name}: ${JSON.stringify(Object.fromEntries(fields))},\n`;
    });
  return `export const SHAPES = {\n${lines.join("")}} as const;\n`;
}

const document = await json(process.stdin);
const schemas = Object.fromEntries(
  Object.entries(document.components.schemas).filter(([name]) => !DOCUMENTS.includes(name)),
);

for (const [name, code] of Object.entries({ types: await types(document, schemas), shapes: shapes(schemas) })) {
  const file = new URL(`../src/generated/${name}.ts`, import.meta.url);
  if (!process.argv.includes("--check")) {
    writeFileSync(file, HEADER + code);
  } else if (readFileSync(file, "utf8") !== HEADER + code) {
    console.error(`src/generated/${name}.ts differs from the OpenAPI document. Run "npm run generate".`);
    process.exitCode = 1;
  }
}
