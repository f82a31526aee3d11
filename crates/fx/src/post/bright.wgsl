// Keeps what is bright enough to glow, at half the size.
struct Params { threshold: f32 }
@group(2) @binding(0) var<uniform> params: Params;

fn bright(uv: vec2f) -> vec3f {
    let color = sample(uv).rgb;
    let excess = max(color.r, max(color.g, color.b)) - params.threshold;
    return color * saturate(excess / max(1.0 - params.threshold, 1e-3));
}

// Each of the four pixels is judged alone: averaged first, a small spark would be too dim.
fn shade(pixel: Pixel) -> vec4f {
    let near = 0.25 / engine.resolution;
    let far = vec2f(near.x, -near.y);
    let sum = bright(pixel.uv - near) + bright(pixel.uv + near)
        + bright(pixel.uv - far) + bright(pixel.uv + far);
    return vec4f(sum / 4.0, 1.0);
}
