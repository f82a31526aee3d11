// The page around an njin game. It downloads the game, shows messages, and does for it what needs the
// DOM. The engine calls the members of `njin`, at the end of this file.
// Not a module, since a page opened from a file could then not even say why it does not start.
"use strict";

/**
 * @typedef {{url: string, files: [path: string, size: number][]}} Pack
 * @typedef {{version: string, wasmSize: number, packs: Pack[], reload: boolean}} Manifest
 * @typedef {{kind: "text" | "composing" | "drop" | "large drop", text: string, bytes?: Uint8Array}} PageEvent
 */

{
  /**
   * @template {HTMLElement} T
   * @param {string} id
   * @param {new () => T} type
   * @returns {T}
   */
  const element = (id, type) => {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new Error(`the page has no #${id}`);
  };
  const canvas = element("canvas", HTMLCanvasElement);
  const field = element("field", HTMLInputElement);
  const panel = element("panel", HTMLDivElement);
  const details = element("details", HTMLPreElement);
  const progress = element("progress", HTMLProgressElement);
  const again = element("again", HTMLButtonElement);
  /** @type {Manifest} */
  const manifest = JSON.parse(element("manifest", HTMLScriptElement).text);
  /** @type {PageEvent[]} */
  const events = [];

  // Messages

  let over = false;

  /** @param {string} message @param {string} [cause] */
  const show = (message, cause = "") => {
    element("message", HTMLParagraphElement).textContent = message;
    details.textContent = cause;
    details.hidden = !cause;
    again.hidden = !over;
    progress.hidden = true;
    panel.hidden = false;
  };

  /** Only the first ending is shown, since the others follow from it.
   * @param {string} message @param {string} [cause] */
  const end = (message, cause) => {
    if (over) return;
    over = true;
    if (cause) console.error(cause);
    if (document.pointerLockElement) document.exitPointerLock();
    // A game that has panicked must get no more events.
    canvas.remove();
    show(message, cause);
  };

  /** @param {string} cause */
  const fail = (cause) => end("The game stopped because of an error.", cause);

  again.addEventListener("click", () => location.reload());
  // An exception that passes through the game stops it too, as running out of stack or memory does.
  addEventListener("error", ({ error, filename }) => {
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (isFatal || /game\.js|wasm/.test(`${filename} ${error?.stack}`)) fail(String(error));
  });

  // Downloading the game

  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  /** @param {Pack} pack */
  const packSize = (pack) => pack.files.reduce((sum, [, size]) => sum + size, 0);
  /** @param {string} name */
  const address = (name) => `./${name}?v=${manifest.version}`;

  /** @param {string} name @param {number} size */
  const download = async (name, size) => {
    const response = await fetch(address(name)).catch((error) => {
      throw new Error(`${name}: ${error.message}`);
    });
    if (!response.ok || !response.body) throw new Error(`${name}: the server answered ${response.status}`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (received + part.value.length <= size) bytes.set(part.value, received);
      received += part.value.length;
      progress.value += part.value.length;
    }
    if (received !== size) throw new Error(`${name} has ${received} bytes, but should have ${size}`);
    return bytes;
  };

  /** @param {Pack} pack */
  const unpack = async (pack) => {
    const bytes = await download(pack.url, packSize(pack));
    let start = 0;
    for (const [path, size] of pack.files) files.set(path, bytes.subarray(start, (start += size)));
  };

  let launched = false;
  let lastError = "";

  const load = async () => {
    if (location.protocol === "file:") {
      throw new Error("A browser runs a game only from a web server. `cargo njin web` starts one.");
    }
    progress.max = manifest.packs.reduce((sum, pack) => sum + packSize(pack), manifest.wasmSize);
    progress.value = 0;
    const [glue, wasm] = await Promise.all([
      import(address("game.js")),
      download("game_bg.wasm", manifest.wasmSize),
      ...manifest.packs.map(unpack),
    ]);
    const exports = await glue.default({ module_or_path: wasm });
    // wasm-bindgen leaves `main` uncalled, because the engine has a start function of its own.
    exports.main?.(0, 0);
    if (!launched) fail(lastError || "The game's `main` returned without calling `run`.");
  };

  const reloadOnChange = async () => {
    for (let shown = false; ; await new Promise((resolve) => setTimeout(resolve, 500))) {
      /** @type {{version: string, error: string | null} | null} */
      const status = await fetch("njin-status").then((response) => response.json()).catch(() => null);
      if (!status) continue;
      if (status.error) show("The game does not build.", status.error);
      else if (shown || status.version !== manifest.version) return location.reload();
      shown = Boolean(status.error);
    }
  };

  // Keys and text

  const SCROLLING = /^(Arrow.*|Space|Page.*|Home|End)$/;
  const takeFocus = () => (field.hidden ? canvas : field).focus({ preventScroll: true });

  addEventListener("keydown", (event) => {
    // winit would block the shortcuts for reloading and the developer tools. Games use Ctrl with letters.
    const forBrowser = event.metaKey || (event.ctrlKey && event.shiftKey) ? /^Key[IJR]$/ : null;
    if (forBrowser?.test(event.code)) event.stopPropagation();
    // winit hears only the canvas. A key that misses it would scroll the page around an iframe.
    else if (event.target === document.body && !over && SCROLLING.test(event.code)) event.preventDefault();
  }, true);
  addEventListener("focus", takeFocus);
  // A phone shows its keyboard only for focus that is taken during a gesture.
  canvas.addEventListener("pointerup", takeFocus);

  // Input methods, dead keys and a phone's keyboard work only in a real field. While the game wants
  // text the field has the focus, and winit is told that the canvas still has it.
  addEventListener("blur", (event) => {
    if (event.target === canvas && event.relatedTarget === field) event.stopPropagation();
  }, true);
  field.addEventListener("focus", () => canvas.dispatchEvent(new FocusEvent("focus")));
  field.addEventListener("blur", ({ relatedTarget }) => {
    if (relatedTarget !== canvas) canvas.dispatchEvent(new FocusEvent("blur"));
  });
  /** @param {string} type @param {string} key */
  const sendKey = (type, key) => canvas.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    field.addEventListener(type, (event) => {
      const composes = event.isComposing || event.keyCode === 229 || event.key === "Dead";
      if (composes && type === "keydown") return;
      // A phone's keyboard names no physical key.
      if (!event.code && /^(Backspace|Delete|Enter|Arrow.*)$/.test(event.key)) sendKey(type, event.key);
      else canvas.dispatchEvent(new KeyboardEvent(type, event));
      // What is pasted lands in the field, and is passed on as typed text.
      const isV = event.code === "KeyV" || event.key === "v";
      const pastes = (event.ctrlKey || event.metaKey) && !event.altKey ? isV : event.shiftKey && event.key === "Insert";
      if (!pastes) event.preventDefault();
    });
  }
  field.addEventListener("beforeinput", ({ inputType, isComposing }) => {
    if (inputType !== "deleteContentBackward" || isComposing) return;
    sendKey("keydown", "Backspace");
    sendKey("keyup", "Backspace");
  });
  const commit = () => {
    events.push({ kind: "composing", text: "" }, { kind: "text", text: field.value });
    field.value = "";
  };
  field.addEventListener("compositionupdate", ({ data }) => events.push({ kind: "composing", text: data }));
  field.addEventListener("compositionend", commit);
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) commit();
  });

  // Dropped files

  let dropLimit = 0;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    let room = dropLimit;
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      // A folder cannot be read.
      const buffer = file.size > room ? null : await file.arrayBuffer().catch(() => null);
      if (buffer) events.push({ kind: "drop", text: file.name, bytes: new Uint8Array(buffer) });
      else events.push({ kind: file.size > room ? "large drop" : "drop", text: file.name });
      room -= buffer?.byteLength ?? 0;
    }
  });

  // Fullscreen and the pointer lock, which a browser grants only soon after a gesture

  let wantsFullscreen = false;
  let unanswered = 0;
  const askForFullscreen = () => {
    if (over || navigator.userActivation?.isActive === false) return;
    if (wantsFullscreen && document.fullscreenEnabled) {
      unanswered++;
      // The whole page, so that the field and the messages still show. The game reads a refusal back.
      document.documentElement.requestFullscreen().catch(() => {}).finally(() => unanswered--);
    }
    wantsFullscreen = false;
  };
  addEventListener("pointerup", askForFullscreen, true);
  addEventListener("keyup", askForFullscreen, true);
  // The engine asks again at the next click, and winit would leave the refusal unhandled.
  const requestLock = canvas.requestPointerLock?.bind(canvas);
  canvas.requestPointerLock = () => Promise.resolve(requestLock?.()).catch(() => {});

  // A lost WebGL context

  let contextLost = false;
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this, the browser does not restore it.
    event.preventDefault();
    contextLost = true;
  });
  canvas.addEventListener("webglcontextrestored", () => (contextLost = false));

  // Files that the game writes for the player

  /** @type {Map<string, {bytes: Uint8Array<ArrayBuffer>, size: number}>} */
  const written = new Map();

  /** @param {string} name @param {Blob} blob */
  const save = (name, blob) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };

  /** @param {string} name */
  const offer = (name) => {
    const button = Object.assign(document.createElement("button"), { textContent: `Save ${name}` });
    button.addEventListener("click", () => {
      const file = written.get(name);
      if (file) save(name, new Blob([file.bytes.subarray(0, file.size)]));
      takeFocus();
    });
    element("downloads", HTMLDivElement).append(button);
  };

  const njin = {
    canvas,
    fail,
    /** The text of an error that may be the one that `main` returns. @param {string} text */
    noteError(text) { lastError = text; },
    /** @param {number} largestDrop */
    launch(largestDrop) { launched = true; dropLimit = largestDrop; },
    showGame() { if (!over) panel.hidden = true; },
    end,

    fileNames: () => [...files.keys()],
    /** @param {string} path */
    takeFile(path) {
      const bytes = files.get(path);
      files.delete(path);
      return bytes;
    },
    /** @param {string} name */
    variable: (name) => new URLSearchParams(location.search).get(name) ?? undefined,
    nextEvent: () => events.shift(),

    /** @param {number} x @param {number} y @param {number} height */
    placeField(x, y, height) {
      Object.assign(field.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });
      field.hidden = false;
      // Later, since winit cannot take an event in the middle of a frame.
      if (document.activeElement === canvas) queueMicrotask(takeFocus);
    },
    hideField() {
      queueMicrotask(() => {
        if (document.activeElement === field) canvas.focus({ preventScroll: true });
        field.hidden = true;
      });
    },

    /** `navigator.clipboard` is forbidden in an iframe such as itch.io's. @param {string} text */
    copyText(text) {
      const fill = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      document.execCommand("copy");
      document.removeEventListener("copy", fill);
    },
    languages: () => navigator.languages.join(","),

    /** Counts a request that waits for a gesture. */
    isFullscreen: () => wantsFullscreen || unanswered > 0 || Boolean(document.fullscreenElement),
    /** @param {boolean} on */
    setFullscreen(on) {
      wantsFullscreen = on && !document.fullscreenElement;
      if (!on && document.fullscreenElement) document.exitFullscreen().catch(() => {});
      askForFullscreen();
    },

    isContextLost: () => contextLost,
    contextRestored: () => new Promise((resolve) => {
      if (contextLost) canvas.addEventListener("webglcontextrestored", resolve, { once: true });
      else resolve(undefined);
    }),

    /** Only in the frame that drew it does the canvas hold its picture. @param {string} name */
    saveScreenshot(name) { canvas.toBlob((blob) => blob && save(name, blob)); },
    /** Starts an empty file, and shows a button that saves it. @param {string} name */
    createFile(name) {
      if (!written.has(name)) offer(name);
      written.set(name, { bytes: new Uint8Array(), size: 0 });
    },
    /** @param {string} name @param {number} offset @param {Uint8Array} bytes */
    writeFile(name, offset, bytes) {
      const file = written.get(name);
      if (!file) return;
      file.size = Math.max(file.size, offset + bytes.length);
      if (file.size > file.bytes.length) {
        const grown = new Uint8Array(2 * file.size);
        grown.set(file.bytes);
        file.bytes = grown;
      }
      file.bytes.set(bytes, offset);
    },
  };
  Object.assign(globalThis, { njin });

  if (manifest.reload) reloadOnChange();
  load().catch((error) => end("The game could not be loaded.", error instanceof Error ? error.message : String(error)));
}
