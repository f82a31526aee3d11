// The sample games, played with real keys on both backends.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";
import { BACKENDS, Visit, setting, until } from "./visit.js";

const EXAMPLES = new URL("../../examples", import.meta.url).pathname;
/** The share of pixels that may differ between the browser's picture and the native one. */
const TOLERANCE = 0.002;

/** @param {PNG} a @param {PNG} b */
const difference = (a, b) => pixelmatch(a.data, b.data, undefined, a.width, a.height) / (a.width * a.height);

/** Where each game's hero starts, from the left. */
const START = { platformer: 84, topdown: 136 };

/** Chooses the pause menu's last button, and returns how far right the saved hero is. @param {Visit} visit */
async function saveAndLeave(visit) {
  const read = () => visit.game.evaluate(() => Object.entries(localStorage).find(([key]) => /saves\/\w+\.json$/.test(key))?.[1]);
  const before = await read();
  for (const key of ["ArrowUp", "Enter"]) await visit.tap(key);
  await until("a new save", async () => (await read()) !== before);
  let x = NaN;
  JSON.parse(await read(), (_, value) => {
    if (value?.Hero ?? value?.Knight) x = value.Transform.position[0];
    return value;
  });
  return x;
}

/** @type {Record<string, (visit: Visit) => Promise<void>>} */
const PLAY = {
  async pong(visit) {
    await visit.press("ArrowDown", 10);
    await until("a sound", async () => (await visit.spy()).loudest > 0.01);
  },
  async platformer(visit) {
    await visit.press("ArrowRight", 15);
    await visit.press("Space", 5);
  },
  async topdown(visit) {
    await visit.press("ArrowDown", 10);
    await visit.press("KeyJ");
  },
  async town(visit) {
    // Skips the cutscene, and starts a conversation.
    await visit.tap("Backspace");
    await visit.frames(5);
    await visit.tap("KeyE");
    await visit.frames(5);
  },
};

for (const backend of BACKENDS) {
  for (const [game, play] of Object.entries(PLAY)) {
    test(`${game} on ${backend} plays, sounds, and looks as its recording does natively`, async (t) => {
      const variables = { NJIN_RECORD: "played.replay" };
      const visit = await Visit.play(t, game, { backend, variables });
      assert.equal((await visit.spy()).context, backend);
      const title = await visit.picture();
      await visit.begin();
      await play(visit);
      assert((await visit.spy()).loudest > 0.01, "the game is silent");
      assert.equal(await visit.page.evaluate(() => scrollY), 0, "the keys scrolled the page around the game");

      // Without frames, the canvas keeps the last one that was recorded.
      await visit.game.evaluate(() => /** @type {import("./spy.js").Spied} */ (window).spy.setHidden(true));
      const folder = join(setting("NJIN_WEB_BUILDS"), "results", `${game}-${backend}`);
      mkdirSync(folder, { recursive: true });
      const [download] = await Promise.all([
        visit.page.waitForEvent("download"),
        visit.game.locator("#downloads button").dispatchEvent("click"),
      ]);
      await download.saveAs(join(folder, "played.replay"));
      await visit.game.evaluate(() => document.getElementById("downloads")?.remove());
      const picture = await visit.picture();
      writeFileSync(join(folder, "browser.png"), PNG.sync.write(picture));
      assert(difference(title, picture) > 0.005, "the game is still at its title");

      // Playback fails at the first frame whose state differs.
      const env = { NJIN_HEADLESS: "1", NJIN_REPLAY: "played.replay", NJIN_SCREENSHOT: "native.png" };
      execFileSync(join(setting("NJIN_NATIVE_BUILDS"), game), {
        cwd: folder,
        env: { ...process.env, ...env, CARGO_MANIFEST_DIR: EXAMPLES },
      });
      const differs = difference(picture, PNG.sync.read(readFileSync(join(folder, "native.png"))));
      t.diagnostic(`${(100 * differs).toFixed(3)}% of pixels differ`);
      assert(differs <= TOLERANCE, `the pictures in ${folder} differ`);
      assert.deepEqual(visit.complaints, []);
    });
  }

  test(`topdown on ${backend} continues from its save after a reload`, async (t) => {
    const visit = await Visit.play(t, "topdown", { backend });
    await visit.begin();
    // To the right, enemies would knock him away from where he was saved.
    await visit.press("ArrowLeft", 8);
    await visit.tap("Escape");
    const walkedTo = await saveAndLeave(visit);
    assert(walkedTo < START.topdown - 8, `the hero is at ${walkedTo}`);
    assert((await visit.storedKeys()).every((key) => key.startsWith("njin/Gravebell/")));
    await visit.reload();
    // "Continue" is now first.
    await visit.begin();
    await visit.tap("Escape");
    const loadedAt = await saveAndLeave(visit);
    assert(Math.abs(loadedAt - walkedTo) < 4, `the hero was saved at ${walkedTo}, and is now at ${loadedAt}`);
    assert.deepEqual(visit.complaints, []);
  });
}

for (const game of /** @type {const} */ (["platformer", "topdown"])) {
  test(`${game} plays by touch`, async (t) => {
    const visit = await Visit.play(t, game, { context: { hasTouch: true } });
    const devtools = await visit.page.context().newCDPSession(visit.page);
    /** @param {number} x @param {number} y @param {number} frames */
    const touch = async (x, y, frames) => {
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      await visit.frames(frames);
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await visit.frames(2);
    };
    await visit.begin();
    await touch(480, 200, 1); // shows the controls
    await touch(135, 460, 8); // right
    await touch(916, 72, 1); // pause
    const walkedTo = await saveAndLeave(visit);
    assert(walkedTo > START[game] + 8, `the hero is at ${walkedTo}`);
    assert.deepEqual(visit.complaints, []);
  });
}

test("town copies and pastes a name, and saves it with a thumbnail", async (t) => {
  const visit = await Visit.play(t, "town");
  // The title appears once the pictures are preloaded, one in each frame.
  await visit.frames(30);
  await visit.tap("ArrowDown");
  await visit.page.keyboard.down("Control");
  for (const key of ["KeyA", "KeyC", "KeyV", "KeyV"]) await visit.tap(key);
  await visit.page.keyboard.up("Control");
  await visit.tap("ArrowUp");
  await visit.begin();
  for (const key of ["KeyP", "ArrowDown", "Enter", "Enter"]) await visit.tap(key);
  await until("a thumbnail", async () => (await visit.storedKeys()).some((key) => key.includes("/thumbnails/")));
  assert.match(await visit.game.evaluate(() => Object.values(localStorage).join()), /"name": ?"AnAn"/);
  assert.deepEqual(visit.complaints, []);
});
