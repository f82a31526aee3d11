/**
 * @typedef {object} Spy
 * @property {number} frames How many the game has begun.
 * @property {number} loudest The highest sample that has reached the speakers.
 * @property {string | null} context The kind that the canvas gave.
 * @property {() => void} loseContext
 * @property {(hidden: boolean) => void} setHidden
 * @typedef {Window & typeof globalThis & {spy: Spy, njin: {nextEvent(): unknown}}} Spied
 */

/** Runs in the page before its scripts, and watches the game from outside. */
export function installSpy() {
  let hidden = false;
  /** @type {FrameRequestCallback[]} */
  const held = [];
  const requestFrame = requestAnimationFrame;
  /** @type {Spy} */
  const spy = {
    frames: 0,
    loudest: 0,
    context: null,
    loseContext: () => {},
    // A headless browser never hides a tab, so this does what hiding does.
    setHidden(value) {
      hidden = value;
      document.dispatchEvent(new Event("visibilitychange"));
      if (!hidden) held.splice(0).forEach((callback) => requestFrame(callback));
    },
  };
  Object.assign(window, { spy });
  Object.defineProperty(document, "visibilityState", { get: () => (hidden ? "hidden" : "visible") });
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.requestAnimationFrame = (callback) => requestFrame((now) => (hidden ? held.push(callback) : callback(now)));

  // The engine takes the page's events until there are none, once in each frame.
  document.addEventListener("DOMContentLoaded", () => {
    const { njin } = /** @type {Spied} */ (window);
    const next = njin?.nextEvent;
    if (next) njin.nextEvent = () => next() ?? void spy.frames++;
  });

  /**
   * @param {any} owner
   * @param {string} method
   * @param {(self: any, result: any, ...parameters: any[]) => void} then
   */
  const after = (owner, method, then) => {
    const original = owner[method];
    owner[method] = function (/** @type {any[]} */ ...parameters) {
      const result = original.apply(this, parameters);
      then(this, result, ...parameters);
      return result;
    };
  };

  after(HTMLCanvasElement.prototype, "getContext", (_, context, kind) => {
    if (!context) return;
    spy.context = kind;
    const extension = kind === "webgl2" && context.getExtension("WEBGL_lose_context");
    if (!extension) return;
    spy.loseContext = () => {
      extension.loseContext();
      setTimeout(() => extension.restoreContext(), 300);
    };
  });
  if ("GPUAdapter" in window) {
    after(/** @type {any} */ (window).GPUAdapter.prototype, "requestDevice", async (_, request) => {
      const device = await request;
      spy.loseContext = () => device.destroy();
    });
  }

  /** @type {AnalyserNode | undefined} */
  let analyser;
  after(AudioNode.prototype, "connect", (node, _, target) => {
    if (!(target instanceof AudioDestinationNode)) return;
    analyser ??= new AnalyserNode(target.context, { fftSize: 32768 });
    node.connect(analyser);
  });
  const samples = new Float32Array(32768);
  setInterval(() => {
    analyser?.getFloatTimeDomainData(samples);
    spy.loudest = samples.reduce((most, sample) => Math.max(most, sample), spy.loudest);
  }, 200);
}
