// The CPU time of a frame on the page's thread, for njin and PixiJS. `benches/browser` runs this.

import { Visit } from "../tests/browser/visit.js";

const SPRITES = process.argv[2] ?? "100000";
const [WARM_UP, FRAMES] = [15, 15];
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
    const session = await visit.page.context().newCDPSession(visit.page);
    // The thread's own time leaves out its waits for the rasteriser.
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const readAfter = async (/** @type {number} */ count) => {
      const target = (await visit.spy()).frames + count;
      await visit.game.waitForFunction(`spy.frames >= ${target}`, null, { polling: 250 });
      const [{ metrics }, { frames }] = await Promise.all([session.send("Performance.getMetrics"), visit.spy()]);
      return { frames, seconds: metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN };
    };
    const start = await readAfter(WARM_UP);
    const end = await readAfter(FRAMES);
    await visit.page.screenshot({ path: picture });
    if (visit.complaints.length) throw new Error(visit.complaints.join("\n"));
    return (1000 * (end.seconds - start.seconds)) / (end.frames - start.frames);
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
