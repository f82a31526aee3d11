// The light kit's pixels in a browser. The native build of the probe holds the reference.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BACKENDS, Visit, setting } from "./visit.js";

const SCENES = { webgl2: ["0", "1", "2", "3", "thousand"], webgpu: ["4", "thousand"] };

for (const backend of BACKENDS) {
  for (const scene of SCENES[backend]) {
    test(`the light scene ${scene} on ${backend} looks like its reference`, async (t) => {
      const variables = { SCENE: scene };
      const visit = await Visit.play(t, "light_probe", { backend, variables });
      assert.equal((await visit.spy()).context, backend);
      const size = scene === "thousand" ? { width: 640, height: 400 } : { width: 128, height: 96 };
      await visit.page.locator("iframe").evaluate((frame, size) => void Object.assign(frame, size), size);
      await visit.frames(5);
      const folder = join(setting("NJIN_WEB_BUILDS"), "results");
      mkdirSync(folder, { recursive: true });
      const file = join(folder, `lights-${scene}-${backend}.png`);
      writeFileSync(file, PNG.sync.write(await visit.picture()));
      execFileSync(join(setting("NJIN_NATIVE_BUILDS"), "light_probe"), [file], { env: { ...process.env, ...variables } });
      assert.deepEqual(visit.complaints, []);
    });
  }
}
