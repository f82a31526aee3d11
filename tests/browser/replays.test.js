// Long recordings from a desktop, played back in Chromium. scripts/platforms/determinism makes them.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Visit, setting } from "./visit.js";

const REPLAY = "long.replay";

/** Makes the recording one of the game's files, in a pack of its own. @param {string} folder */
function addReplay(folder) {
  const pack = JSON.stringify({ url: REPLAY, files: [[REPLAY, statSync(join(folder, REPLAY)).size]] });
  const page = readFileSync(join(folder, "index.html"), "utf8");
  writeFileSync(join(folder, "index.html"), page.replace('"packs":[', `$&${pack},`));
}

for (const game of ["pong", "platformer", "topdown"]) {
  test(`${game} has the desktop's state in every frame`, async (t) => {
    addReplay(join(setting("NJIN_WEB_BUILDS"), game));
    const visit = await Visit.open(t, game, { variables: { NJIN_HEADLESS: "1", NJIN_REPLAY: REPLAY } });
    assert.match(await visit.ending(), /The game has ended/);
    assert.deepEqual(visit.complaints, []);
  });
}
