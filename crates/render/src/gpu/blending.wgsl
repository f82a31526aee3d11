// The blend modes that read what is under a drawing, as in W3C's Compositing and Blending.

// In `lit.wgsl` and `light_map.wgsl` it is the light map or the normals.
@group(3) @binding(0) var njin_under: texture_2d_array<f32>;

fn njin_hard_light(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, over <= vec3(0.5));
}

fn njin_soft_light(under: vec3f, over: vec3f) -> vec3f {
    let light = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3(0.25));
    return under + (2.0 * over - 1.0) * select(light - under, under * (1.0 - under), over <= vec3(0.5));
}

fn njin_dodge(under: vec3f, over: vec3f) -> vec3f {
    return saturate(under / max(1.0 - over, vec3(1e-3)));
}

// The colours are not premultiplied. The cases follow `Blend`, from `Overlay` on.
fn njin_blend(under: vec3f, over: vec3f) -> vec3f {
    switch engine.formula {
        case 0u: { return njin_hard_light(over, under); }
        case 1u: { return min(under, over); }
        case 2u: { return max(under, over); }
        case 3u: { return njin_dodge(under, over); }
        case 4u: { return 1.0 - njin_dodge(1.0 - under, 1.0 - over); }
        case 5u: { return njin_hard_light(under, over); }
        case 6u: { return njin_soft_light(under, over); }
        default: { return abs(under - over); }
    }
}

// The colour to lay over the pixel in the usual way. Where nothing is under it, it stays as it is.
fn njin_blend_with_under(color: vec4f, pixel: vec2f) -> vec4f {
    let under = textureLoad(njin_under, vec2i(pixel), 0, 0);
    let blended = njin_blend(saturate(under.rgb / max(under.a, 1e-6)), saturate(color.rgb / max(color.a, 1e-6)));
    return vec4(mix(color.rgb, blended * color.a, under.a), color.a);
}

@fragment
fn njin_blending_fragment(in: NjinFull) -> @location(0) vec4f {
    return njin_blend_with_under(njin_color(in, njin_standard_texel(njin_texture, in)) * njin_coverage(in), in.clip.xy);
}
