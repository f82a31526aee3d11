// PixiJS sprites on WebGL: the scene of ../scene.rs. The page's address has bunnymark's parameters, and
// with PARTICLES it uses a ParticleContainer, which takes one texture and so gets an atlas.

import { Application, BufferImageSource, Container, Particle, ParticleContainer, Rectangle, Sprite, Texture } from "pixi.js";

const [WIDTH, HEIGHT, SIZE, DT] = [1280, 720, 8, 1 / 60];
const [LIMIT_X, LIMIT_Y] = [WIDTH - SIZE, HEIGHT - SIZE];
const parameters = new URLSearchParams(location.search);
const [mixed, particles] = [parameters.has("BUNNYMARK_MIXED"), parameters.has("PARTICLES")];

/** The pictures with these numbers, stacked. @param {number[]} numbers */
function source(numbers) {
  const pixels = numbers.flatMap((number) => Array.from({ length: SIZE * SIZE }, (_, index) => {
    const radius = Math.hypot((index % SIZE) - 3.5, Math.floor(index / SIZE) - 3.5);
    const alpha = Math.min(Math.max((4.2 - radius) * 110, 0), 255);
    return [255 - (number % 4) * 70, 220 - Math.floor(number / 4) * 60, 40 + number * 14, alpha];
  }).flat());
  const size = { width: SIZE, height: SIZE * numbers.length };
  return new BufferImageSource({ resource: new Uint8Array(pixels), ...size, format: "rgba8unorm", scaleMode: "nearest" });
}

const numbers = [...Array(mixed ? 16 : 1).keys()];
const atlas = source(numbers);
const textures = numbers.map((number) => new Texture(
  particles ? { source: atlas, frame: new Rectangle(0, number * SIZE, SIZE, SIZE) } : { source: source([number]) },
));

let state = 1;
const unit = () => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) / 2 ** 24;
const bunnies = Array.from({ length: Number(parameters.get("BUNNYMARK_SPRITES")) }, (_, index) => {
  const options = { texture: textures[index % textures.length], x: unit() * LIMIT_X, y: unit() * LIMIT_Y };
  return { drawn: particles ? new Particle(options) : new Sprite(options), vx: unit() * 400 - 200, vy: unit() * 400 - 200 };
});

const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, preference: "webgl" });
document.body.append(app.canvas);
const [sprites, cloud] = [new Container({ sortableChildren: mixed }), new ParticleContainer({ dynamicProperties: { uvs: mixed } })];
for (const { drawn } of bunnies) {
  if (drawn instanceof Particle) cloud.addParticle(drawn);
  else sprites.addChild(drawn);
}
sprites.eventMode = "none";
app.stage.addChild(sprites, cloud);

app.ticker.add(() => {
  for (const bunny of bunnies) {
    const { drawn } = bunny;
    const x = drawn.x + bunny.vx * DT;
    const y = drawn.y + bunny.vy * DT;
    if (x >= 0 && x <= LIMIT_X) drawn.x = x;
    else bunny.vx = -bunny.vx;
    if (y >= 0 && y <= LIMIT_Y) drawn.y = y;
    else bunny.vy = -bunny.vy;
    if (mixed && drawn instanceof Sprite) drawn.zIndex = drawn.y;
  }
  if (mixed && particles) cloud.particleChildren.sort((a, b) => a.y - b.y);
  // The benchmark counts the frames.
  /** @type {import("../../../tests/browser/spy.js").Spied} */ (window).spy.frames++;
});
