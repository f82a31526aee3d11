// The standard shaders in a view that has a light map.

fn njin_glows(page_flags: u32) -> bool {
    let is_emissive = (page_flags & 128u) != 0u || (engine.flags & njin_EMISSIVE) != 0u;
    return is_emissive || njin_has(page_flags | (engine.flags << 8u), njin_ADDITIVE);
}

// The steps are the reciprocals of the plastic number and of its square, which spread it evenly.
fn njin_noise(pixel: vec2f) -> f32 {
    return fract(dot(floor(pixel), vec2(0.75487767, 0.56984029)));
}

fn njin_lit(color: vec4f, pixel: vec2f, glows: bool) -> vec4f {
    let light = clamp(textureLoad(njin_under, vec2i(pixel), 0, 0), vec4(0.0), vec4(vec3(256.0), 1.0));
    // Under half a step, so that black stays black.
    let dither = (njin_noise(pixel) - 0.5) * (0.94 / 255.0) * light.a * color.a;
    // What was added to a render target is brighter than it is opaque.
    let most = max(color.aaa, color.rgb);
    return select(vec4(clamp(color.rgb * light.rgb + dither, vec3(0.0), most), color.a), color, glows);
}

@vertex
fn njin_lit_plain_vertex(in: NjinInstance) -> NjinPlain {
    var out = njin_plain(in);
    out.packed.w |= select(0u, 128u, njin_glows(in.page_flags));
    return out;
}

@fragment
fn njin_lit_plain_fragment(in: NjinPlain) -> @location(0) vec4f {
    return njin_lit(njin_plain_color(in, njin_page(in.packed.w)), in.clip.xy, in.packed.w >= 128u);
}

@fragment
fn njin_lit_even_fragment(in: NjinPlain) -> @location(0) vec4f {
    return njin_lit(njin_even_color(in, njin_page(in.packed.w)), in.clip.xy, in.packed.w >= 128u);
}

@fragment
fn njin_lit_full_fragment(in: NjinFull) -> @location(0) vec4f {
    let color = njin_color(in, njin_standard_texel(njin_texture, in)) * njin_coverage(in);
    return njin_lit(njin_for_blending(color, in.page_flags), in.clip.xy, njin_glows(in.page_flags));
}

// Draws the way that each pixel faces on the screen, with 128 for neither side.
@fragment
fn njin_normals_fragment(in: NjinFull) -> @location(0) vec4f {
    let covers = njin_standard_texel(njin_texture, in).a * in.tint.a * njin_coverage(in);
    // It is premultiplied, so a picture without a normal map is flat. Green points up.
    let map = njin_standard_texel(njin_under, in);
    let own = (map.rg * 255.0 - 128.0 * map.a) / (127.0 * max(map.a, 0.01)) * vec2(1.0, -1.0);
    // The picture's axes on the screen, which take in every flip and turn, the camera's too.
    let axes = transpose(mat2x2(dpdx(in.unit), dpdy(in.unit)));
    let facing = own.x * axes[0] / max(length(axes[0]), 1e-12) + own.y * axes[1] / max(length(axes[1]), 1e-12);
    let tilt = select(clamp(facing, vec2(-1.0), vec2(1.0)), vec2(0.0), njin_has(in.page_flags, njin_SHAPE | njin_TRIANGLE));
    return vec4((tilt * 127.0 + 128.0) / 255.0, 0.0, 1.0) * select(covers, 0.0, njin_glows(in.page_flags));
}
