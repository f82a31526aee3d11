// One light on one pixel. `mesh.rs` writes the values, and `placed.rs` and `shadow.rs` do the same on the CPU.

const DIRECTIONAL = 1.0;
const TEXTURED = 2.0;
const ALL = 0xffffffffu;
const NEAR = 1e-12;

struct Piece {
    @builtin(position) clip: vec4f,
    // The centre, the radius and the softness.
    @location(0) @interpolate(flat, either) place: vec4f,
    // The colour and the falloff.
    @location(1) @interpolate(flat, either) color: vec4f,
    // The axis, and the cosines at which the cone is off and at full strength.
    @location(2) @interpolate(flat, either) cone: vec4f,
    // The bands, the height, the depth of walls and the kind.
    @location(3) @interpolate(flat, either) options: vec4f,
    // The direction along which the edges are sorted.
    @location(4) @interpolate(flat, either) direction: vec2f,
    // The light's first value, the first edge and the end of the edges.
    @location(5) @interpolate(flat, either) indices: vec3u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Piece {
    let at = corner(index);
    let list = value(at.own);
    return Piece(
        at.clip,
        value(at.first),
        value(at.first + 1u),
        value(at.first + 2u),
        value(at.first + 3u),
        list.xy,
        vec3(at.first, at.own + 1u, at.own + 1u + u32(list.z)),
    );
}

// The parts of the source that an edge hides. `jitter` turns the 32 steps into fine noise.
fn covered(along: vec2f, side: vec2f, far: f32, softness: f32, jitter: f32) -> u32 {
    let cut = max(min(along, vec2(far)), vec2(NEAR));
    let slope = (side.y - side.x) / (along.y - along.x);
    let cut_side = select(side + (cut - along) * slope, side, cut == along);
    let place = clamp(cut_side * far / (cut * softness), vec2(-1.0), vec2(1.0));
    let parts = vec2u(16.0 + jitter + place * (24.0 - 8.0 * place * place));
    let below = select((vec2(1u) << (parts & vec2(31u))) - 1u, vec2(ALL), parts >= vec2(32u));
    return select(below.x ^ below.y, 0u, max(along.x, along.y) <= NEAR || min(along.x, along.y) >= far);
}

// WebGL2 has no instruction for it.
fn count_bits(bits: u32) -> u32 {
    let pairs = bits - ((bits >> 1u) & 0x55555555u);
    let fours = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (((fours + (fours >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

fn visibility(in: Piece, point: vec2f, toward: vec2f, far: f32) -> f32 {
    let softness = in.place.w;
    let is_directional = in.options.w == DIRECTIONAL;
    let jitter = select(0.01 + 0.98 * noise(in.clip), 0.5, in.options.x > 0.0);
    let depth = dot(point, in.direction);
    let last = select(max(depth, softness), depth, is_directional);
    let across = vec2(-toward.y, toward.x);
    var blocked = 0u;
    var inside = 0.0;
    var travelled = 0.0;
    for (var index = in.indices.y; index < in.indices.z && blocked != ALL; index++) {
        let edge = value(index);
        if min(dot(edge.xy, in.direction), dot(edge.zw, in.direction)) > last {
            break;
        }
        let a = edge.xy - point;
        let b = edge.zw - point;
        let along = vec2(dot(a, toward), dot(b, toward));
        let side = vec2(dot(a, across), dot(b, across));
        let is_exit = a.x * b.y < a.y * b.x;
        let at = along.x + (along.y - along.x) * side.x / (side.x - side.y);
        let is_hit = (side.x > 0.0) != (side.y > 0.0) && at > 0.0 && at < far;
        inside += select(0.0, select(1.0, -1.0, is_exit), is_hit);
        travelled = select(travelled, max(travelled, at), is_hit);
        var hidden = select(0u, ALL, is_hit);
        if softness > 0.0 {
            hidden = covered(along, side, far, softness, jitter);
        }
        blocked |= select(0u, hidden, is_exit);
    }
    let fade = select(1.0, 1.0 - smoothstep(0.0, 1.0, travelled / in.options.z), inside > 0.0 && !is_directional);
    return fade * f32(32u - count_bits(blocked)) / 32.0;
}

@fragment
fn fragment(in: Piece) -> @location(0) vec4f {
    let point = pixel(in.clip) - in.place.xy;
    let radius = in.place.z;
    let kind = in.options.w;
    let to_light = select(-point, -in.cone.xy * radius, kind == DIRECTIONAL);
    let far = length(to_light);
    let toward = select(to_light / far, -in.cone.xy, far < 1e-12);

    var color = in.color.rgb;
    var strength = smoothstep(0.0, 1.0, (-dot(toward, in.cone.xy) - in.cone.z) / (in.cone.w - in.cone.z));
    if kind == TEXTURED {
        let to_uv = value(in.indices.x + 4u);
        let uv = to_uv.xy * point.x + to_uv.zw * point.y;
        color *= picture(in.indices.x, uv + 0.5).rgb;
        strength *= f32(max(abs(uv.x), abs(uv.y)) < 0.5);
    } else if kind != DIRECTIONAL {
        let left = 1.0 - (far / radius) * (far / radius);
        strength *= select(0.0, pow(max(left, 1e-9), in.color.w), left > 0.0);
    }
    strength *= visibility(in, point, toward, far);
    // A flat surface keeps its brightness. One that faces the light gains, and one that faces away loses.
    let light = vec3(to_light, in.options.y) / max(length(vec2(far, in.options.y)), 1e-12);
    strength *= max(1.0 + dot(normal(in.clip) - vec3(0.0, 0.0, 1.0), light), 0.0);

    let bands = in.options.x;
    if bands > 0.0 {
        return vec4(color * ceil(strength * bands - 0.001) / bands, 0.0);
    }
    let added = color * strength;
    return vec4(added, saturate(4096.0 * dot(abs(added), vec3(1.0))));
}
