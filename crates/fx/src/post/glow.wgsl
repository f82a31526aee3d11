// Adds the blurred bright parts to the picture.
struct Params { strength: f32 }
@group(2) @binding(0) var<uniform> params: Params;

fn shade(pixel: Pixel) -> vec4f {
    return vec4f(pixel.color.rgb + extra(0u, pixel.uv).rgb * params.strength, pixel.color.a);
}
