// Tells each public Ink story, from its source and from the JSON that inkjs compiles, and compares
// that with its transcript. Usage: node tests/ink.js TRANSCRIPT_PROGRAM STORIES_FOLDER

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const require = createRequire(import.meta.url);
const { Compiler } = require("inkjs/compiler/Compiler");
const { SimpleJson } = require("inkjs/engine/SimpleJson");

/** A story that shuffles has a transcript of one seed, which is not recorded. */
const SEEDS = 16;
/** inkjs writes the float 2.0 as 2, which is an integer in Ink's format. This keeps its point. */
const POINT = "float:";
const writeFloat = SimpleJson.Writer.prototype.WriteFloat;
SimpleJson.Writer.prototype.WriteFloat = function (/** @type {number} */ value) {
  return Number.isInteger(value) ? this.Write(`${POINT}${value}.0`) : writeFloat.call(this, value);
};

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replace(/^\uFEFF/, "");

/** @param {string} folder @returns {string} */
function compile(folder) {
  const fileHandler = { ResolveInkFilename: (/** @type {string} */ name) => join(folder, name), LoadInkFileContents: read };
  const options = { sourceFilename: null, pluginNames: [], countAllVisits: false, errorHandler() {}, fileHandler };
  const story = new Compiler(read(join(folder, "story.ink")), options).Compile();
  return String(story.ToJson()).replaceAll(new RegExp(`"${POINT}([-.\\d]+)"`, "g"), "$1");
}

const [program, stories] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "njin-ink-"));
const names = readdirSync(stories, { withFileTypes: true }).flatMap((it) => (it.isDirectory() ? [it.name] : []));
let wrong = 0;
for (const name of names) {
  const [folder, json] = [resolve(stories, name), join(scratch, `${name}.ink.json`)];
  const [input, expected] = ["input.txt", "transcript.txt"].map((file) => read(join(folder, file)));
  const compiled = compile(folder);
  writeFileSync(json, compiled);
  const seeds = Array.from({ length: /"(seq|rnd|lrnd)"/.test(compiled) ? SEEDS : 1 }, (_, seed) => `${seed}`);
  for (const story of [join(folder, "story.ink"), json]) {
    const isRight = seeds.some((seed) => {
      const told = spawnSync(program, [story, seed], { input, encoding: "utf8" });
      return told.status === 0 && told.stdout.trimEnd() === expected.trimEnd();
    });
    if (!isRight) console.error(`${story} is not told as its transcript is`);
    wrong += Number(!isRight);
  }
}
rmSync(scratch, { recursive: true });
console.log(`${2 * names.length - wrong} of ${2 * names.length} tellings of ${names.length} Ink stories are right`);
process.exitCode = Number(wrong > 0 || names.length === 0);
