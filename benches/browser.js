// The median CPU time of a frame on the page's thread, for njin and PixiJS. `benches/browser` runs this.

import assert from "node:assert/strict";
import { Visit } from "../tests/browser/visit.js";

const SPRITES = process.argv[2] ?? "100000";
const [WARM_UP, FRAMES] = [10, 9];
/** Each row's folder of the builds, and its parameters. @type {[string, string, Record<string, string>][]} */
const ROWS = [
  ["njin", "njin", {}],
  ["PixiJS, `Sprite`", "pixi", {}],
  ["PixiJS, `ParticleContainer`", "pixi", { PARTICLES: "1" }],
];

/** @param {string} program @param {Record<string, string>} parameters @param {string} picture */
async function millisecondsOf(program, parameters, picture) {
  /** @type {(() => unknown)[]} */
  const cleanUps = [];
  const run = /** @type {import("node:test").TestContext} */ ({ after: (cleanUp) => void cleanUps.push(/** @type {() => unknown} */ (cleanUp)) });
  try {
    const variables = { BUNNYMARK_SPRITES: SPRITES, ...parameters };
    const visit = await Visit.open(run, program, { variables, context: { viewport: { width: 1300, height: 740 } } });
    await visit.page.locator("iframe").evaluate((frame) => Object.assign(frame, { width: 1280, height: 720 }));
    await visit.frames(WARM_UP);
    const browser = visit.page.context().browser() ?? assert.fail("the page has no browser");
    await browser.startTracing(visit.page, { categories: ["devtools.timeline"] });
    await visit.frames(FRAMES);
    /** @type {{name: string, tdur?: number}[]} */
    const events = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
    // `tdur` is the thread's own time, which leaves out its waits for the rasteriser. PixiJS has a second, idle callback.
    const times = events.flatMap(({ name, tdur }) => (name === "FireAnimationFrame" && tdur ? [tdur / 1000] : []));
    const longest = times.sort((a, b) => b - a).slice(0, FRAMES);
    await visit.page.screenshot({ path: picture });
    if (visit.complaints.length) throw new Error(visit.complaints.join("\n"));
    return longest[Math.floor(FRAMES / 2)];
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

console.log("| CPU, ms | `bunnies` | `mixed` |\n|---|---|---|");
for (const [index, [label, program, parameters]] of ROWS.entries()) {
  const picture = (/** @type {string} */ scene) => `${process.env.NJIN_WEB_BUILDS}/${scene}-${index}.png`;
  const bunnies = await millisecondsOf(program, parameters, picture("bunnies"));
  const mixed = await millisecondsOf(program, { ...parameters, BUNNYMARK_MIXED: "1" }, picture("mixed"));
  console.log(`| ${label} | ${bunnies.toFixed(1)} | ${mixed.toFixed(1)} |`);
}
