// Pong between a window and Chromium. scripts/platforms/webrtc gives it a network of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { Visit, setting, until } from "./visit.js";

/** @import { TestContext } from "node:test" */

const PORT = 3536;
const MATCH = `ws://127.0.0.1:${PORT}/pong?next=2`;
/** Half a minute of the game's time. */
const FRAMES = 1800;

/** @param {TestContext} t @param {string} program @param {string[]} args @param {Record<string, string>} [variables] */
function start(t, program, args, variables) {
  const child = spawn(program, args, { env: { ...process.env, ...variables } });
  t.after(() => child.kill("SIGKILL"));
  const running = { child, log: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.log += text));
  return running;
}

/** @param {TestContext} t @param {Record<string, string>} [variables] */
function startPong(t, variables) {
  const folder = setting("NJIN_WEB_BUILDS");
  const usual = { MATCH, RUST_LOG: "warn,njin_net=debug", XDG_DATA_HOME: folder };
  return start(t, join(setting("NJIN_NATIVE_BUILDS"), "pong"), [], { ...usual, ...variables });
}

/** @returns {Promise<boolean>} */
function isListening() {
  return new Promise((resolve) => {
    const socket = connect(PORT, "127.0.0.1", () => resolve(Boolean(socket.end())));
    socket.on("error", () => resolve(false));
  });
}

test("without a signalling server, both builds say so and play on", async (t) => {
  const native = startPong(t);
  await until("the window's warning", () => native.log.includes(`cannot reach ${MATCH}`));
  const visit = await Visit.play(t, "pong", { variables: { MATCH } });
  await visit.logs(/cannot reach ws:/);
  await visit.frames(3);
  assert.equal(native.child.exitCode, null);
});

test("a window plays Chromium, and their checksums agree", async (t) => {
  start(t, "matchbox_server", [`127.0.0.1:${PORT}`]);
  await until("the signalling server", isListening);
  const folder = setting("NJIN_WEB_BUILDS");
  const native = startPong(t, { NJIN_SCREENSHOT: join(folder, "native.png") });
  t.after(() => writeFileSync(join(folder, "native.log"), native.log));
  const visit = await Visit.play(t, "pong", { variables: { MATCH } });
  await visit.logs(/the match begins/);
  await until("the window's match", () => native.log.includes("the match begins"));

  const progress = () => [...native.log.matchAll(/agree on frame (\d+), after (\d+) repeated/g)].pop() ?? [];
  execFileSync("xdotool", ["search", "--sync", "--name", "^Pong$", "windowfocus", "--sync"]);
  for (let round = 0; !(Number(progress()[1]) >= FRAMES); round++) {
    assert.doesNotMatch(native.log, /(WARN|ERROR) njin_net/);
    const key = round % 3 === 0 ? "Up" : "Down";
    execFileSync("xdotool", ["keydown", key]);
    // Space starts each match.
    await visit.tap("Space");
    await visit.press(round % 2 === 0 ? "ArrowUp" : "ArrowDown", 3);
    execFileSync("xdotool", ["keyup", key]);
  }
  const [, agreed, repeated] = progress();
  t.diagnostic(`agreed on frame ${agreed}; the window ran ${repeated} frames again`);
  assert(Number(repeated) > 0, "the browser's keys never reached the window");
  writeFileSync(join(folder, "browser.png"), PNG.sync.write(await visit.picture()));
  assert.deepEqual(visit.complaints, []);

  native.child.kill("SIGTERM");
  await visit.logs(/Player \d has left|connection to player \d is lost/);
  await visit.frames(3);
  await until("the window's exit", () => native.child.exitCode !== null);
  assert.equal(native.child.exitCode, 0);
});
