// Serves a built game as itch.io does, from a subfolder and in another origin's iframe, and opens it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { installSpy } from "./spy.js";

/**
 * @import { BrowserContextOptions, Frame, Page } from "playwright-core"
 * @import { RequestListener } from "node:http"
 * @import { AddressInfo } from "node:net"
 * @import { TestContext } from "node:test"
 * @import { Spied } from "./spy.js"
 * @typedef {object} Options
 * @property {keyof typeof FLAGS} [backend]
 * @property {Record<string, string>} [variables] For the page's address.
 * @property {() => void} [script] Runs in the page before its own.
 * @property {(file: string) => Promise<boolean> | boolean} [serves] Decides, or delays, whether a file is sent.
 * @property {string[]} [flags]
 * @property {BrowserContextOptions} [context]
 */

const SOFTWARE = ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"];
const FLAGS = {
  webgl2: SOFTWARE,
  webgpu: [...SOFTWARE, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-webgpu-adapter=swiftshader"],
  none: ["--disable-3d-apis"],
};
/** As in a player's browser. */
const AUTOPLAY = "--autoplay-policy=document-user-activation-required";
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"];
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** What Chromium says of its own software rendering. */
const NOISE = /GPU stall due to ReadPixels|^No available adapters\.$/;
const PATIENCE = Number(process.env.NJIN_PATIENCE ?? 120) * 1000;

export const BACKENDS = /** @type {const} */ (["webgl2", "webgpu"]);

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; scripts/platforms/browser sets it`);
}

/** @param {string} what @param {() => unknown} holds */
export async function until(what, holds) {
  for (const start = Date.now(); !(await holds()); await sleep(20)) {
    assert(Date.now() - start < PATIENCE, `gave up waiting for ${what}`);
  }
}

/** @param {TestContext} test @param {RequestListener} answer */
async function listen(test, answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
}

/** @param {TestContext} test @param {string} folder @param {Options} options */
async function serve(test, folder, { variables, serves = () => true }) {
  const host = await listen(test, async (request, response) => {
    const file = /^\/html\/7\/([\w.-]+)(\?|$)/.exec(request.url ?? "")?.[1];
    if (file && existsSync(join(folder, file)) && (await serves(file))) {
      const type = TYPES[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type }).end(await readFile(join(folder, file)));
    } else {
      response.writeHead(404).end();
    }
  });
  // Another port and not another host, since a private window gives another site's iframe no storage.
  return listen(test, (_, response) => {
    const game = `${host}/html/7/index.html?${new URLSearchParams(variables)}`;
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><link rel="icon" href="data:,">
      <body style="margin: 0; height: 300vh"><iframe src="${game}" width="960" height="540"
      style="border: 0" allow="autoplay; fullscreen *; gamepad"></iframe>`);
  });
}

export class Visit {
  /** @type {string[]} */
  log = [];
  /** Warnings, errors and uncaught exceptions. @type {string[]} */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("console", (message) => {
      this.log.push(message.text());
      const complains = ["warning", "error"].includes(message.type());
      if (complains && !NOISE.test(message.text())) this.complaints.push(message.text());
    });
  }

  /** @param {TestContext} test @param {string} game A folder of the builds. @param {Options} [options] */
  static async open(test, game, options = {}) {
    const address = await serve(test, join(setting("NJIN_WEB_BUILDS"), game), options);
    const programs = setting("PATH").split(delimiter).map((folder) => join(folder, "chromium"));
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? programs.find(existsSync) ?? assert.fail("chromium is not on PATH"),
      args: [AUTOPLAY, ...OFFLINE, ...FLAGS[options.backend ?? "webgl2"], ...(options.flags ?? [])],
    });
    test.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, ...options.context });
    page.setDefaultTimeout(PATIENCE);
    const visit = new Visit(page);
    await page.addInitScript(installSpy);
    if (options.script) await page.addInitScript(options.script);
    await page.goto(address);
    return visit;
  }

  /** Opens a game, and waits for its first frames. @type {typeof Visit.open} */
  static async play(test, game, options) {
    const visit = await Visit.open(test, game, options);
    await visit.frames(3);
    return visit;
  }

  /** @returns {Frame} */
  get game() {
    return this.page.mainFrame().childFrames()[0];
  }

  spy() {
    return this.game.evaluate(() => {
      const { frames, loudest, context } = /** @type {Spied} */ (window).spy;
      return { frames, loudest, context };
    });
  }

  /** Waits while the game runs this many frames, and fails if it stops. @param {number} count */
  async frames(count) {
    const last = (await this.spy()).frames + count;
    await until(`frame ${last}`, async () => {
      assert(!(await this.game.isVisible("#again")), `the game stopped: ${this.complaints}`);
      return (await this.spy()).frames >= last;
    });
  }

  /** @param {string} key @param {number} [frames] */
  async press(key, frames = 2) {
    await this.page.keyboard.down(key);
    await this.frames(frames);
    await this.page.keyboard.up(key);
    await this.frames(2);
  }

  /** Presses and releases at once, since a menu repeats a key that is held through slow frames. @param {string} key */
  async tap(key) {
    await this.page.keyboard.press(key);
    await this.frames(3);
  }

  /** Goes from a sample game's title into the game. */
  async begin() {
    await this.tap("Enter");
    // Fades take real time.
    await this.page.waitForTimeout(1500);
    await this.frames(10);
  }

  /** Waits for a line of the log, and forgets those up to it. @param {RegExp} pattern */
  async logs(pattern) {
    const find = () => this.log.findIndex((line) => pattern.test(line));
    await until(`${pattern}`, () => find() >= 0).catch((error) => assert.fail(`${error.message} in ${this.log.join("\n")}`));
    return this.log.splice(0, find() + 1).pop() ?? "";
  }

  /** What the page says once the game has stopped. */
  async ending() {
    await this.game.waitForSelector("#again");
    return this.game.innerText("#panel");
  }

  async picture() {
    return PNG.sync.read(await this.page.locator("iframe").screenshot());
  }

  async reload() {
    await this.page.reload();
    await this.frames(3);
  }

  storedKeys() {
    return this.game.evaluate(() => Object.keys(localStorage));
  }
}
