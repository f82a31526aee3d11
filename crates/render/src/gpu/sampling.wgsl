// Reading textures. No function here reads a texel outside `source`, unless the texture repeats.
// `steps` is how many texels one pixel moves over, across and down the screen.

// One less than `MIP_LEVELS` in `textures.rs`.
const njin_TOP_LEVEL = 5.0;

fn njin_read(texture: texture_2d_array<f32>, source: vec4f, page_flags: u32, unit: vec2f) -> vec4f {
    var texel = source.xy + unit * source.zw;
    if !njin_has(page_flags, njin_REPEAT) {
        texel = clamp(texel, source.xy + 0.5, source.xy + source.zw - 0.5);
    }
    if !njin_has(page_flags, njin_LINEAR) {
        texel = floor(texel) + 0.5;
    }
    let size = vec2f(textureDimensions(texture));
    return textureSampleLevel(texture, njin_linear, texel / size, njin_page(page_flags), 0.0);
}

// Moves `texel` so that a linear read gives crisp squares of equal size: only a pixel on the border
// of two texels is blended, by how much of each it covers.
fn njin_even(texel: vec2f, steps: mat2x2f) -> vec2f {
    // A little under a pixel, so that glyphs, whose texels are the pixels, stay exact.
    let pixel = 0.985 * clamp(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec2(1e-5), vec2(1.0));
    let border = floor(texel + 0.5);
    return border + clamp((texel - border) / pixel, vec2(-0.5), vec2(0.5));
}

// The side of one texel of `level`, in texels of the full picture.
fn njin_block(level: f32) -> f32 {
    return f32(1u << u32(level));
}

fn njin_read_level(texture: texture_2d_array<f32>, in: NjinFull, texel: vec2f, level: f32) -> vec4f {
    var at = texel;
    if !njin_has(in.page_flags, njin_REPEAT) {
        let block = njin_block(level);
        let end = (in.source.xy + in.source.zw) / block;
        // A block that the source only partly fills holds a neighbour too, except at the picture's edge.
        let last = select(floor(end), ceil(end), njin_has(in.page_flags, njin_WHOLE));
        at = clamp(texel, (ceil(in.source.xy / block) + 0.5) * block, (last - 0.5) * block);
    }
    let size = vec2f(textureDimensions(texture));
    return textureSampleLevel(texture, njin_linear, at / size, njin_page(in.page_flags), level);
}

// The level suits the less shrunken direction, so that a squeezed sprite is not blurred the other
// way. Up to four reads in each direction cover the rest of the pixel.
fn njin_read_minified(texture: texture_2d_array<f32>, in: NjinFull, unit: vec2f, steps: mat2x2f) -> vec4f {
    let reach = vec2(length(steps[0]), length(steps[1]));
    var level = min(log2(max(min(reach.x, reach.y), 1.0)), njin_TOP_LEVEL);
    if !njin_has(in.page_flags, njin_WHOLE | njin_REPEAT) {
        // Part of a sheet needs blocks that lie inside it. Off their grid, finer ones lose less of its edge.
        level = min(level, floor(log2(min(in.source.z, in.source.w) + 0.5)));
        let off_grid = any(fract(in.source / njin_block(ceil(level))) != vec4(0.0));
        level = max(level - f32(off_grid), 0.0);
    }
    let reads = clamp(floor(reach / exp2(level) + 0.75), vec2(1.0), vec2(4.0));
    let centre = in.source.xy + unit * in.source.zw;
    var sum = vec4(0.0);
    for (var y = 0.5; y < reads.y; y += 1.0) {
        for (var x = 0.5; x < reads.x; x += 1.0) {
            let texel = centre + steps * (vec2(x, y) / reads - 0.5);
            let finer = njin_read_level(texture, in, texel, floor(level));
            sum += mix(finer, njin_read_level(texture, in, texel, ceil(level)), fract(level));
        }
    }
    return sum / (reads.x * reads.y);
}

// Call it before any branch, as derivatives require.
fn njin_steps(in: NjinFull) -> mat2x2f {
    return mat2x2(dpdx(in.unit) * in.source.zw, dpdy(in.unit) * in.source.zw);
}

fn njin_texel(texture: texture_2d_array<f32>, in: NjinFull, unit: vec2f, steps: mat2x2f) -> vec4f {
    if njin_has(in.page_flags, njin_SHAPE | njin_TRIANGLE) {
        return vec4(1.0);
    }
    // The margin keeps rounding errors from softening a picture drawn at its own size.
    let is_minified = max(dot(steps[0], steps[0]), dot(steps[1], steps[1])) > 1.03;
    if is_minified && njin_has(in.page_flags, njin_MIPMAPPED) {
        return njin_read_minified(texture, in, unit, steps);
    }
    return njin_read(texture, in.source, in.page_flags, unit);
}

// What the standard shaders read. A game's shader does not get even texels, since its unsmoothed
// texture may hold numbers, such as a palette's indices, that must not be blended.
fn njin_standard_texel(texture: texture_2d_array<f32>, in: NjinFull) -> vec4f {
    let steps = njin_steps(in);
    var read = in;
    if (engine.flags & njin_EVEN) != 0u && !njin_has(in.page_flags, njin_LINEAR | njin_SHAPE | njin_TRIANGLE) {
        let texel = njin_even(in.source.xy + in.unit * in.source.zw, steps);
        read.unit = (texel - in.source.xy) / max(in.source.zw, vec2(1.0));
        read.page_flags |= njin_LINEAR << 8u;
    }
    return njin_texel(texture, read, read.unit, steps);
}
