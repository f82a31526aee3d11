// `line` is the pixels from one scan line to the next.
struct Params { amount: f32, line: f32 }
@group(2) @binding(0) var<uniform> params: Params;

fn shade(pixel: Pixel) -> vec4f {
    let centred = pixel.uv * 2.0 - 1.0;
    let bent = centred * (1.0 + centred.yx * centred.yx * 0.06 * params.amount);
    let uv = bent * 0.5 + 0.5;
    let fringe = vec2f(params.amount * params.line * 0.3 / engine.resolution.x, 0.0);
    let middle = sample(uv);
    let color = vec3f(sample(uv + fringe).r, middle.g, sample(uv - fringe).b);

    let dark = step(0.5, fract(pixel.uv.y * engine.resolution.y / params.line));
    let inside = saturate((1.0 - abs(bent)) * engine.resolution * 0.5 + 0.5);
    return vec4f(color * (1.0 - 0.3 * params.amount * dark) * inside.x * inside.y, middle.a);
}
