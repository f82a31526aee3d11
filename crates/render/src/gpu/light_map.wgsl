// What a light shader can use. `draw/light_map.rs` lays out the values.

@group(2) @binding(0) var njin_values: texture_2d_array<u32>;

struct Corner {
    clip: vec4f,
    first: u32,
    own: u32,
}

fn njin_words(index: u32) -> vec4u {
    return textureLoad(njin_values, vec2(index & 2047u, (index >> 11u) & 2047u), index >> 22u, 0);
}

fn value(index: u32) -> vec4f {
    return bitcast<vec4f>(njin_words(index));
}

fn corner(vertex_index: u32) -> Corner {
    let start = vertex_index / 3u * 2u;
    let which = vertex_index % 3u;
    let front = value(start);
    let back = njin_words(start + 1u);
    let place = select(select(bitcast<vec2f>(back.xy), front.zw, which == 1u), front.xy, which == 0u);
    return Corner(njin_clip(place, false), back.z, back.w);
}

// They differ only where a canvas past the GPU's limit is squeezed onto fewer pixels.
fn pixel(position: vec4f) -> vec2f {
    return position.xy * (round(2.0 / abs(vec2(engine.view[0].x, engine.view[1].y))) / engine.resolution);
}

fn normal(position: vec4f) -> vec3f {
    if (engine.flags & njin_NORMALS) == 0u {
        return vec3(0.0, 0.0, 1.0);
    }
    let tilt = (textureLoad(njin_under, vec2i(position.xy), 0, 0).xy * 255.0 - 128.0) / 127.0;
    return vec3(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
}

fn noise(position: vec4f) -> f32 {
    // Turned, so that it does not line up with the dithering.
    return njin_noise(position.yx);
}

fn picture(first: u32, uv: vec2f) -> vec4f {
    return njin_read(njin_texture, vec4f(njin_words(first - 2u)), njin_words(first - 1u).x, uv);
}
