// `levels` is brightness, contrast and saturation.
struct Params { tint: vec4f, vignette: vec4f, levels: vec3f }
@group(2) @binding(0) var<uniform> params: Params;

fn shade(pixel: Pixel) -> vec4f {
    var color = (pixel.color.rgb * params.levels.x - 0.5) * params.levels.y + 0.5;
    let grey = vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722)));
    color = saturate(mix(grey, color, params.levels.z) * params.tint.rgb);
    let cover = smoothstep(0.25, 0.7, length(pixel.uv - 0.5)) * params.vignette.a;
    return vec4f(mix(color, params.vignette.rgb, cover), pixel.color.a);
}
