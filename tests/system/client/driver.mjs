// Makes the calls that drivers.py asks for. An unhandled rejection ends it, and so fails the test.

import { createInterface } from "node:readline";
import { Hintsite, HintsiteError } from "hintsite-client";

let kept, log;

const revive = (_, value) => (value?.$kept ? kept[value.$kept] : value?.$time ? new Date(value.$time) : value);

function markTimes(name, value) {
  return this[name] instanceof Date ? { $time: value } : value;
}

async function obey({ settings, on, method, args, keep }) {
  if (settings) {
    const lines = (log = []);
    kept = { client: new Hintsite({ ...settings, logger: { warn: (line) => lines.push(line) } }) };
    return {};
  }
  try {
    return { result: (kept[keep] = await kept[on][method](...args)) };
  } catch (error) {
    const type = error instanceof HintsiteError ? error.name : error.stack;
    return { error: { ...error, type, message: error.message } };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const outcome = await obey(JSON.parse(line, revive));
  console.log(JSON.stringify({ ...outcome, log: log.join("\n") }, markTimes));
}
