// The zips that `cargo njin ship web` makes of new projects: optimised, and without the tools.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, Visit } from "./visit.js";

for (const backend of BACKENDS) {
  test(`the shipped hello on ${backend} draws its text`, async (t) => {
    const visit = await Visit.play(t, "hello", { backend });
    await visit.logs(/ready/);
    const { data, width } = await visit.picture();
    const reds = data.subarray(0, 4 * width * 32).filter((_, at) => at % 4 === 0);
    assert(reds.filter((red) => red > 200).length > 50);
    assert.deepEqual(visit.complaints, []);
  });

  test(`the shipped platformer on ${backend} plays, sounds and saves`, async (t) => {
    const visit = await Visit.play(t, "platformer", { backend });
    assert.equal((await visit.spy()).context, backend);
    await visit.begin();
    await visit.press("ArrowRight", 15);
    await visit.press("Space", 5);
    assert((await visit.spy()).loudest > 0.01, "the game is silent");
    assert((await visit.storedKeys()).some((key) => key.includes("/saves/")));
    assert.deepEqual(visit.complaints, []);
  });
}
