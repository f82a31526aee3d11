// One direction of a Gaussian blur. `reach` is in texture coordinates.
struct Params { reach: vec2f }
@group(2) @binding(0) var<uniform> params: Params;

fn shade(pixel: Pixel) -> vec4f {
    let taps = i32(clamp(ceil(length(params.reach * texture_size())), 1.0, 32.0));
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var tap = -taps; tap <= taps; tap++) {
        let out = f32(tap) / f32(taps);
        let weight = exp(-3.0 * out * out);
        let color = sample(pixel.uv + params.reach * out);
        sum += vec4f(color.rgb * color.a, color.a) * weight;
        weights += weight;
    }
    return vec4f(sum.rgb / max(sum.a, 1e-6), sum.a / weights);
}
