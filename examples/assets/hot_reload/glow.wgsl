fn shade(pixel: Pixel) -> vec4f {
    let light = 1.0 - length(pixel.uv - 0.5) * 1.4;
    return vec4f(vec3f(0.2, 0.3, 0.6) * light, 1.0);
}
