// What the page and the browser runner do for any game, seen through probe/main.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BACKENDS, Visit, until } from "./visit.js";

/** @import { Spied } from "./spy.js" */

const PROBE = "page_probe";
const [RED, BLUE] = [[255, 0, 0], [0, 0, 255]];

/** The colours of the probe's sprite and its background. @param {PNG} picture */
function colours({ data, width, height }) {
  const at = (/** @type {number} */ pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)];
  return [at(10 * width + 10), at((height - 10) * width + 10)];
}

/** @param {Visit} visit @param {boolean} hidden */
const setHidden = (visit, hidden) => visit.game.evaluate((it) => /** @type {Spied} */ (window).spy.setHidden(it), hidden);

test("a progress bar shows until the files are there, and the title stays text", async (t) => {
  let released = false;
  const serves = async (/** @type {string} */ file) => {
    if (file.endsWith(".bin")) await until("the release", () => released);
    return true;
  };
  const visit = await Visit.open(t, PROBE, { serves });
  await visit.game.waitForFunction(() => (document.querySelector("progress")?.position ?? 0) > 0.9);
  assert(await visit.game.isVisible("progress"));
  assert.equal(await visit.game.title(), 'Probe "</title><script>alert(1)</script>');
  released = true;
  await visit.logs(/read xin chào of \["Greeting #1.txt"\]/);
  await visit.logs(/started at \[960, 540\]/);
  await visit.frames(2);
  assert(!(await visit.game.isVisible("#panel")));
  assert.deepEqual(visit.complaints, []);
});

test("keys, the mouse, touch, a gamepad and a dropped file reach the game, and scroll nothing", async (t) => {
  const visit = await Visit.play(t, PROBE, { context: { hasTouch: true } });
  const { page } = visit;
  for (const key of ["Space", "ArrowDown", "PageDown", "End"]) await visit.press(key);
  await visit.logs(/ButtonUp\(Key\(End\)\)/);
  await page.mouse.click(300, 200, { button: "right" });
  await visit.logs(/CursorMoved\(Vec2\(300.0, 200.0\)\)/);
  await visit.logs(/ButtonDown\(Mouse\(Right\)\)/);
  await page.mouse.wheel(0, 100);
  await visit.logs(/Wheel\(Vec2\(-?0.0, -1.0\)\)/);
  await page.touchscreen.tap(50, 60);
  await visit.logs(/Touch .*Started, position: Vec2\(50.0, 60.0\)/);

  await visit.game.evaluate(() => {
    const like = (/** @type {Function} */ type, /** @type {object} */ values) =>
      Object.create(type.prototype, Object.getOwnPropertyDescriptors(values));
    const buttons = Array.from({ length: 17 }, () => like(GamepadButton, { pressed: false, value: 0 }));
    const pad = like(Gamepad, { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons });
    navigator.getGamepads = () => [pad];
  });
  await visit.logs(/Pad\(\d, Connected/);
  await visit.game.evaluate(() => Object.assign(navigator.getGamepads()[0]?.buttons[0] ?? {}, { pressed: true, value: 1 }));
  await visit.logs(/Pad\(\d, .*South/);

  await visit.game.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["hello"], "note.txt"));
    document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await visit.logs(/FileDropped.*"note.txt", Ok\(5\)/);
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.deepEqual(visit.complaints, []);
});

test("text arrives once, typed or composed, and the game keeps the focus", async (t) => {
  const visit = await Visit.play(t, PROBE);
  await visit.press("Digit7");
  visit.log.length = 0;
  await visit.page.keyboard.type("aB");
  const devtools = await visit.page.context().newCDPSession(visit.page);
  await devtools.send("Input.imeSetComposition", { text: "vie", selectionStart: 3, selectionEnd: 3 });
  await visit.frames(2);
  assert(visit.log.some((line) => line.includes('Composing { text: "vie"')));
  await visit.page.keyboard.insertText("việt");
  for (const key of ["Backspace", "Digit7", "KeyZ"]) await visit.press(key);
  const typed = visit.log.map((line) => /Text\('(.)'\)/.exec(line)?.[1] ?? "");
  assert.equal(typed.join(""), "aBviệt7z");
  assert(!visit.log.some((line) => line.includes("FocusLost")));
  await visit.logs(/ButtonDown\(Key\(Backspace\)\)/);

  // As a phone's keyboard sends it.
  await visit.press("Digit7");
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await visit.logs(/ButtonDown\(Key\(Enter\)\)/);
  assert.deepEqual(visit.complaints, []);
});

test("the game follows the frame's size and density, and fullscreen is read back", async (t) => {
  const flags = ["--force-device-scale-factor=2", "--window-size=1100,800"];
  const visit = await Visit.play(t, PROBE, { flags, context: { viewport: null } });
  await visit.logs(/window \[960, 540\] of \[1920, 1080\] fullscreen false/);
  await visit.page.locator("iframe").evaluate((frame) => frame.setAttribute("width", "400"));
  await visit.logs(/window \[400, 540\] of \[800, 1080\]/);
  await visit.press("Digit6");
  await visit.game.waitForFunction(() => document.fullscreenElement);
  await visit.logs(/fullscreen true/);
  await visit.frames(3);
  assert(!visit.log.some((line) => line.includes("fullscreen false")));
  await visit.game.evaluate(() => document.exitFullscreen());
  await visit.logs(/fullscreen false/);
  assert.deepEqual(visit.complaints, []);
});

test("a hidden tab writes the settings at once, and makes up no ticks", async (t) => {
  const visit = await Visit.play(t, PROBE);
  const seed = await visit.logs(/drew/);
  await visit.press("Digit5", 1);
  await setHidden(visit, true);
  assert.deepEqual(await visit.storedKeys(), ["njin/page%2Fprobe/settings.toml"]);
  await visit.page.waitForTimeout(1000);
  await visit.page.keyboard.press("Digit0");
  await setHidden(visit, false);
  await visit.logs(/ticks [01]$/);
  await visit.reload();
  await visit.logs(/volume 0.5/);
  assert.notEqual(await visit.logs(/drew/), seed);
  assert.deepEqual(visit.complaints, []);
});

test("a file survives a reload, and a full store is an error that loses nothing", async (t) => {
  const visit = await Visit.play(t, PROBE);
  await visit.game.evaluate(() => {
    for (let size = 1 << 23, count = 0; size > 0; count++) {
      try {
        localStorage.setItem(`other game ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await visit.press("Digit4");
  await visit.logs(/wrote Err\("cannot write notes\/bytes: .* is full/);
  await visit.game.evaluate(() => localStorage.clear());
  await visit.press("Digit4");
  await visit.logs(/wrote Ok/);
  await visit.reload();
  await visit.logs(/with file Some\(true\)/);
});

test("where storage is forbidden the game starts, and sees that a write fails", async (t) => {
  const script = () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  };
  const visit = await Visit.play(t, PROBE, { script });
  await visit.press("Digit4");
  await visit.logs(/wrote Err\(".*does not let this page store anything/);
});

for (const backend of BACKENDS) {
  test(`on ${backend}, a lost device is replaced, and a screenshot is a download`, async (t) => {
    const visit = await Visit.play(t, PROBE, { backend });
    assert.deepEqual(colours(await visit.picture()), [RED, BLUE]);
    await visit.game.evaluate(() => /** @type {Spied} */ (window).spy.loseContext());
    await visit.logs(/restarting the graphics device/);
    await visit.frames(3);
    assert.deepEqual(colours(await visit.picture()), [RED, BLUE]);

    const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.press("Digit8")]);
    assert.equal(download.suggestedFilename(), "probe.png");
    assert.deepEqual(colours(PNG.sync.read(readFileSync(await download.path()))), [RED, BLUE]);
    assert.deepEqual(visit.complaints.filter((line) => !/restarting the graphics|CONTEXT_LOST_WEBGL/.test(line)), []);
  });
}

test("a panic, a missing asset, quitting and an exception each end with a message", async (t) => {
  const visit = await Visit.play(t, PROBE);
  /** @type {[string, RegExp][]} */
  const endings = [["Digit1", /asked to <b>panic<\/b>/], ["Digit2", /missing\.png/], ["Digit3", /The game has ended/]];
  for (const [key, message] of endings) {
    await visit.page.keyboard.press(key);
    assert.match(await visit.ending(), message);
    if (key !== "Digit1") await visit.logs(/shut down/);
    await visit.reload();
  }
  await visit.game.evaluate(() => {
    WebGL2RenderingContext.prototype.viewport = () => {
      throw new TypeError("from the browser");
    };
  });
  assert.match(await visit.ending(), /from the browser/);
});

test("a missing download, an error from main and a browser with no GPU each show a message", async (t) => {
  for (const missing of ["game_bg.wasm", "game.js", "files-0.bin"]) {
    const visit = await Visit.open(t, PROBE, { serves: (file) => file !== missing });
    assert.match(await visit.ending(), new RegExp(`could not be loaded[^]*${missing}`));
  }
  const script = () => {
    document.addEventListener("DOMContentLoaded", () => Object.assign(/** @type {Spied} */ (window).njin ?? {}, { fileNames: () => [] }));
  };
  assert.match(await (await Visit.open(t, PROBE, { script })).ending(), /njin\.toml/);
  assert.match(await (await Visit.open(t, PROBE, { backend: "none" })).ending(), /cannot draw the game[^]*WebGPU, WebGL2/);
});
