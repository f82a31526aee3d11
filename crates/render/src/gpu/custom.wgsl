// What a game's shader can use, and the entry points that call its `shade`.

struct Pixel {
    color: vec4f,
    tint: vec4f,
    uv: vec2f,
    position: vec2f,
    screen: vec2f,
}

struct NjinExtras {
    sources: array<vec4f, 4>,
    page_flags: vec4u,
}

@group(2) @binding(1) var<uniform> njin_extras: NjinExtras;
@group(2) @binding(2) var njin_extra_0: texture_2d_array<f32>;
@group(2) @binding(3) var njin_extra_1: texture_2d_array<f32>;
@group(2) @binding(4) var njin_extra_2: texture_2d_array<f32>;
@group(2) @binding(5) var njin_extra_3: texture_2d_array<f32>;

var<private> njin_fragment: NjinFull;
// Kept, since a game may call `sample` in a branch, where there are no derivatives.
var<private> njin_fragment_steps: mat2x2f;

fn njin_straight(color: vec4f) -> vec4f {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

fn sample(uv: vec2f) -> vec4f {
    return njin_straight(njin_texel(njin_texture, njin_fragment, uv, njin_fragment_steps));
}

fn texture_size() -> vec2f {
    return njin_fragment.source.zw;
}

fn extra(slot: u32, uv: vec2f) -> vec4f {
    let source = njin_extras.sources[min(slot, 3u)];
    let page_flags = njin_extras.page_flags[min(slot, 3u)];
    switch slot {
        case 0u: { return njin_straight(njin_read(njin_extra_0, source, page_flags, uv)); }
        case 1u: { return njin_straight(njin_read(njin_extra_1, source, page_flags, uv)); }
        case 2u: { return njin_straight(njin_read(njin_extra_2, source, page_flags, uv)); }
        default: { return njin_straight(njin_read(njin_extra_3, source, page_flags, uv)); }
    }
}

@fragment
fn njin_custom_fragment(in: NjinFull) -> @location(0) vec4f {
    return njin_for_blending(njin_shaded(in), in.page_flags);
}

@fragment
fn njin_custom_blending_fragment(in: NjinFull) -> @location(0) vec4f {
    return njin_blend_with_under(njin_shaded(in), in.clip.xy);
}

@fragment
fn njin_lit_custom_fragment(in: NjinFull) -> @location(0) vec4f {
    let color = njin_for_blending(njin_shaded(in), in.page_flags);
    return njin_lit(color, in.clip.xy, njin_glows(in.page_flags));
}

fn njin_shaded(in: NjinFull) -> vec4f {
    njin_fragment = in;
    njin_fragment_steps = njin_steps(in);
    let color = njin_color(in, njin_texel(njin_texture, in, in.unit, njin_fragment_steps));
    let uv = select(in.unit, vec2(0.0), njin_has(in.page_flags, njin_TRIANGLE));
    let pixel = Pixel(njin_straight(color), njin_straight(in.tint), uv, in.place, in.clip.xy);
    return njin_premultiply(saturate(shade(pixel))) * njin_coverage(in);
}
