// Mixes the voices on the browser's audio thread, as ../mixer does on a desktop.
// channel.rs sends the commands.

/** @typedef {"start" | "setFades" | "setControls" | "append" | "end" | "stop"} Command */

// A new frame passes through this many places of the window before it is the one heard.
const WINDOW_DELAY = 3;

class Fade {
  serial = -1;
  from = 0;
  to = 0;
  isLinear = 0;
  length = 0;
  left = 0;

  /** A fade that is under way keeps its own time. @param {Float64Array} numbers */
  set([serial, from, to, isLinear, length, left]) {
    if (serial !== this.serial) Object.assign(this, { serial, from, to, isLinear, length, left });
  }

  value() {
    if (this.left <= 0) return this.to;
    const left = this.left / this.length;
    if (this.isLinear) return this.to + (this.from - this.to) * left;
    const angle = (left * Math.PI) / 2;
    return Math.hypot(this.from * Math.sin(angle), this.to * Math.cos(angle));
  }
}

/** Cubic Hermite interpolation between b and c.
 * @param {number} a @param {number} b @param {number} c @param {number} d @param {number} x */
function interpolate(a, b, c, d, x) {
  const cubic = (d - a) * 0.5 + (b - c) * 1.5;
  const square = a - b * 2.5 + c * 2 - d * 0.5;
  return ((cubic * x + square) * x + (c - a) * 0.5) * x + b;
}

class Voice {
  /** Interleaved samples, and the place in the first chunk. @type {Float32Array[]} */
  chunks = [];
  at = 0;
  received = 0;
  read = 0;
  isComplete = false;
  // Four frames, and how far playback is past the second.
  window = new Float32Array(8);
  offset = WINDOW_DELAY;
  volume = new Fade();
  envelope = new Fade();
  bus = new Fade();
  // The gains that the last block ended on, and the time left to reach new ones.
  leftGain = 0;
  rightGain = 0;
  rampLeft = 0;
  // Frames played while the gate closed. A resume waits that long, to stay with the game's clock.
  ahead = 0;
  hasPlayed = false;
  isStopped = false;
  isDry = false;
  rate = 0;
  gate = 0;
  ramp = 0;
  left = 0;
  right = 0;
  pitch = 1;
  isPaused = 0;

  /** The gate ramps between 1 and 0 for a pause or a stop. @param {Float64Array} numbers */
  start([rate, gate, ramp]) {
    Object.assign(this, { rate, gate, ramp });
  }

  /** @param {Float64Array} numbers */
  setFades(numbers) {
    [this.volume, this.envelope, this.bus].forEach((fade, i) => fade.set(numbers.subarray(6 * i)));
  }

  /** @param {Float64Array} numbers */
  setControls([left, right, pitch, isPaused]) {
    Object.assign(this, { left, right, pitch, isPaused, rampLeft: this.ramp });
  }

  /** @param {Float32Array} samples */
  append(samples) {
    this.chunks.push(samples);
    this.received += samples.length / 2;
  }

  end() {
    this.isComplete = true;
  }

  stop() {
    this.isStopped = true;
    if (!this.hasPlayed) this.gate = 0;
  }

  level() {
    return this.volume.value() * this.envelope.value() * this.bus.value();
  }

  readFrame() {
    const { window } = this;
    for (let i = 0; i < 6; i++) window[i] = window[i + 2];
    this.read++;
    if (this.chunks.length === 0) {
      window[6] = window[7] = 0;
      return;
    }
    const chunk = this.chunks[0];
    window[6] = chunk[this.at++];
    window[7] = chunk[this.at++];
    if (this.at === chunk.length) {
      this.chunks.shift();
      this.at = 0;
    }
  }

  /** Adds one block to the output, and returns whether there is more to play.
   * @param {Float32Array} outLeft @param {Float32Array} outRight */
  mix(outLeft, outRight) {
    const count = outLeft.length;
    const seconds = count / sampleRate;
    const step = (this.rate * this.pitch) / sampleRate;
    const gateStep = 1 / (this.ramp * sampleRate);
    // A voice counts as dry while it still has frames enough to fade out on.
    const needed = step * (2 * count + this.ramp * sampleRate);
    this.isDry ||= !this.isComplete && this.received - this.read < needed;
    const isOver = this.isStopped || this.isDry;
    const isClosing = isOver || this.isPaused;

    if (!this.hasPlayed || this.gate === 0) {
      this.leftGain = this.left * this.level();
      this.rightGain = this.right * this.level();
    }
    this.hasPlayed = true;
    this.bus.left -= seconds;
    if (!this.isPaused) {
      this.volume.left -= seconds;
      this.envelope.left -= seconds;
    }
    const share = seconds / Math.max(this.rampLeft, seconds) / count;
    this.rampLeft -= seconds;
    const leftStep = (this.left * this.level() - this.leftGain) * share;
    const rightStep = (this.right * this.level() - this.rightGain) * share;

    const w = this.window;
    for (let i = 0; i < count; i++) {
      this.leftGain += leftStep;
      this.rightGain += rightStep;
      if (isClosing) {
        if (this.gate === 0) break;
        this.gate = Math.max(this.gate - gateStep, 0);
        this.ahead += step;
      } else if (this.gate === 0 && this.ahead > step / 2) {
        this.ahead -= step;
        continue;
      } else if (this.gate < 1) {
        this.gate = Math.min(this.gate + gateStep, 1);
      }
      for (; this.offset >= 1; this.offset--) this.readFrame();
      outLeft[i] += interpolate(w[0], w[2], w[4], w[6], this.offset) * this.leftGain * this.gate;
      outRight[i] += interpolate(w[1], w[3], w[5], w[7], this.offset) * this.rightGain * this.gate;
      this.offset += step;
    }

    const hasFadedOut = this.envelope.to === 0 && this.envelope.left <= 0;
    const isPastEnd = this.isComplete && this.read > this.received + WINDOW_DELAY;
    return !(hasFadedOut || isPastEnd || (isOver && this.gate === 0));
  }
}

class Mixer extends AudioWorkletProcessor {
  /** @type {Map<number, Voice>} */
  voices = new Map();

  constructor() {
    super();
    /** @param {MessageEvent<[number, Command, any][]>} message */
    this.port.onmessage = ({ data }) => {
      for (const [id, command, argument] of data) {
        if (command === "start") this.voices.set(id, new Voice());
        this.voices.get(id)?.[command](argument);
      }
    };
  }

  /** @param {Float32Array[][]} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, outputs) {
    const left = outputs[0][0].fill(0);
    const right = outputs[0][1].fill(0);
    for (const [id, voice] of this.voices) {
      if (voice.mix(left, right)) continue;
      this.voices.delete(id);
      if (!voice.isStopped) this.port.postMessage([id, voice.isDry]);
    }
    for (let i = 0; i < left.length; i++) {
      left[i] = Math.max(-1, Math.min(left[i], 1));
      right[i] = Math.max(-1, Math.min(right[i], 1));
    }
    return true;
  }
}

registerProcessor("njin-mixer", Mixer);
