// The standard shaders. Instances are laid out in `instance.rs`.

const njin_LINEAR = 1u;
const njin_REPEAT = 2u;
const njin_SHAPE = 4u;
const njin_TRIANGLE = 8u;
const njin_ADDITIVE = 32u;
const njin_MIPMAPPED = 64u;
const njin_WHOLE = 128u;
// Only in `engine.flags`.
const njin_EVEN = 256u;
const njin_EMISSIVE = 512u;
const njin_NORMALS = 1024u;

struct NjinEngine {
    view: mat4x4f,
    tint: vec4f,
    resolution: vec2f,
    time: f32,
    // The side of a pixel, in the units being drawn in.
    pixel: f32,
    flags: u32,
    // Which of `njin_blend`'s, for a call that reads what is under it.
    formula: u32,
}

@group(0) @binding(0) var<uniform> engine: NjinEngine;
@group(1) @binding(0) var njin_texture: texture_2d_array<f32>;
@group(1) @binding(1) var njin_linear: sampler;

struct NjinInstance {
    @builtin(vertex_index) corner: u32,
    @location(0) position_size: vec4f,
    @location(1) source: vec2u,
    @location(2) rotation: f32,
    @location(3) tint: vec4f,
    @location(4) flash: vec4f,
    @location(5) page_flags: u32,
}

fn njin_page(page_flags: u32) -> u32 {
    return page_flags & 127u;
}

fn njin_has(page_flags: u32, flag: u32) -> bool {
    return ((page_flags >> 8u) & flag) != 0u;
}

fn njin_premultiply(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

// With premultiplied blending, a colour that covers nothing is added.
fn njin_for_blending(color: vec4f, page_flags: u32) -> vec4f {
    return vec4(color.rgb, select(color.a, 0.0, njin_has(page_flags, njin_ADDITIVE)));
}

fn njin_unit(corner: u32) -> vec2f {
    return vec2(f32(corner & 1u), f32(corner >> 1u));
}

fn njin_texels(source: vec2u) -> vec4f {
    return vec4f(vec4(source.x & 0xffffu, source.x >> 16u, source.y & 0xffffu, source.y >> 16u));
}

fn njin_place(in: NjinInstance, unit: vec2f) -> vec2f {
    var offset = (unit - 0.5) * in.position_size.zw;
    // Upright sprites skip the sines, so that neighbours share their edges exactly.
    if in.rotation != 0.0 {
        let angle = in.rotation - 6.28318531 * round(in.rotation / 6.28318531);
        var turn = vec2(cos(angle), sin(angle));
        // So do quarter turns, such as a tile's diagonal flip: a GPU's sines may be off by 2^-11.
        let quarters = angle / 1.57079633;
        turn = select(turn, round(turn), abs(quarters - round(quarters)) < 1e-6);
        offset = offset * turn.x + vec2(-offset.y, offset.x) * turn.y;
    }
    return in.position_size.xy + offset;
}

// Unsmoothed quads move up and left by 1/256 of a pixel. A pixel centre that falls on the border
// of two texels then takes the same one on every GPU, flipped or not.
fn njin_clip(place: vec2f, nudge: bool) -> vec4f {
    let clip = engine.view[0].xy * place.x + engine.view[1].xy * place.y + engine.view[3].xy;
    let offset = select(vec2(0.0), vec2(-1.0, 1.0) / (128.0 * engine.resolution), nudge);
    return vec4(clip + offset, 0.0, 1.0);
}

// The short path: nearest sprites, upright text and plain rectangles.

// Packed into two values, since each one more costs a software rasteriser a tenth of its frame.
struct NjinPlain {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    // The first and the last texel of the source, the tint, and the page.
    @location(1) @interpolate(flat, either) packed: vec4u,
}

const njin_BYTES = vec4(0u, 8u, 16u, 24u);

@vertex
fn njin_plain_vertex(in: NjinInstance) -> NjinPlain {
    return njin_plain(in);
}

fn njin_plain(in: NjinInstance) -> NjinPlain {
    let unit = njin_unit(in.corner);
    let source = njin_texels(in.source);
    let tint = njin_premultiply(saturate(in.tint * engine.tint));
    let blended = njin_for_blending(tint, in.page_flags | (engine.flags << 8u));
    let bytes = vec4u(blended * 255.0 + 0.5) << njin_BYTES;
    let last = in.source.x + in.source.y - 0x10001u;
    return NjinPlain(
        njin_clip(njin_place(in, unit), true),
        source.xy + unit * source.zw,
        vec4(in.source.x, last, bytes.r | bytes.g | bytes.b | bytes.a, njin_page(in.page_flags)),
    );
}

fn njin_plain_limits(in: NjinPlain) -> vec4i {
    return vec4i((in.packed.xxyy >> njin_BYTES.xzxz) & vec4(0xffffu));
}

fn njin_plain_tint(in: NjinPlain) -> vec4f {
    return vec4f(vec4i((in.packed.zzzz >> njin_BYTES) & vec4(255u))) * (1.0 / 255.0);
}

@fragment
fn njin_plain_fragment(in: NjinPlain) -> @location(0) vec4f {
    return njin_plain_color(in, in.packed.w);
}

fn njin_plain_color(in: NjinPlain, page: u32) -> vec4f {
    let limits = njin_plain_limits(in);
    let texel = clamp(vec2i(in.texel), limits.xy, limits.zw);
    return textureLoad(njin_texture, texel, page, 0) * njin_plain_tint(in);
}

// The same when the screen is scaled by a fraction.
@fragment
fn njin_even_fragment(in: NjinPlain) -> @location(0) vec4f {
    return njin_even_color(in, in.packed.w);
}

fn njin_even_color(in: NjinPlain, page: u32) -> vec4f {
    let limits = vec4f(njin_plain_limits(in)) + 0.5;
    let texel = clamp(njin_even(in.texel, mat2x2(dpdx(in.texel), dpdy(in.texel))), limits.xy, limits.zw);
    let size = vec2f(textureDimensions(njin_texture));
    return textureSampleLevel(njin_texture, njin_linear, texel / size, page, 0.0) * njin_plain_tint(in);
}

// The full path: everything, so that any mixture can share a draw call.

struct NjinFull {
    @builtin(position) clip: vec4f,
    // From 0 to 1 across the quad. A triangle keeps its coverage in x.
    @location(0) unit: vec2f,
    @location(1) place: vec2f,
    // Premultiplied.
    @location(2) tint: vec4f,
    // The source rectangle in texels; for a shape, its half size, radius and thickness in pixels.
    @location(3) @interpolate(flat, either) source: vec4f,
    @location(4) @interpolate(flat, either) flash: vec4f,
    @location(5) @interpolate(flat, either) page_flags: u32,
}

@vertex
fn njin_full_vertex(in: NjinInstance) -> NjinFull {
    var unit = njin_unit(in.corner);
    var source = njin_texels(in.source);
    var flash = in.flash;
    let numbers = bitcast<vec2f>(in.source);
    if njin_has(in.page_flags, njin_REPEAT) {
        source = vec4(source.xy / 65536.0 * vec2f(textureDimensions(njin_texture)), source.zw);
    } else if njin_has(in.page_flags, njin_SHAPE) {
        source = vec4(in.position_size.zw / 2.0, numbers) / engine.pixel;
        // A pixel more on each side, for the soft edge.
        unit += (unit - 0.5) / source.xy;
    }
    var place = njin_place(in, unit);
    if njin_has(in.page_flags, njin_TRIANGLE) {
        let first = in.corner == 0u;
        let second = in.corner == 1u;
        place = select(select(numbers, in.position_size.zw, second), in.position_size.xy, first);
        unit = vec2(select(select(flash.z, flash.y, second), flash.x, first), 0.0);
        flash = vec4(0.0);
    }
    let soft = njin_has(in.page_flags, njin_LINEAR | njin_SHAPE | njin_TRIANGLE);
    let tint = njin_premultiply(in.tint * engine.tint);
    let page_flags = in.page_flags | (engine.flags << 8u);
    return NjinFull(njin_clip(place, !soft), unit, place, tint, source, flash, page_flags);
}

@vertex
fn njin_mesh_vertex(
    @location(0) position_uv: vec4f,
    @location(1) source: vec2u,
    @location(2) tint: vec4f,
    @location(3) page_flags: u32,
) -> NjinFull {
    let clip = njin_clip(position_uv.xy, !njin_has(page_flags, njin_LINEAR));
    let color = njin_premultiply(tint);
    return NjinFull(clip, position_uv.zw, position_uv.xy, color, njin_texels(source), vec4(0.0), page_flags);
}

fn njin_color(in: NjinFull, texel: vec4f) -> vec4f {
    let color = texel * in.tint;
    return vec4(mix(color.rgb, in.flash.rgb * color.a, in.flash.a), color.a);
}

fn njin_coverage(in: NjinFull) -> f32 {
    if njin_has(in.page_flags, njin_SHAPE) {
        let radius = in.source.z;
        let past = (abs(2.0 * in.unit - 1.0) - 1.0) * in.source.xy + radius;
        let distance = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - radius;
        return saturate(0.5 - distance) - saturate(0.5 - distance - in.source.w);
    }
    return select(1.0, saturate(in.unit.x), njin_has(in.page_flags, njin_TRIANGLE));
}

@fragment
fn njin_full_fragment(in: NjinFull) -> @location(0) vec4f {
    return njin_for_blending(njin_color(in, njin_standard_texel(njin_texture, in)) * njin_coverage(in), in.page_flags);
}
