//! Shaders are checked as they are added, with no GPU.

use crate::shaders::source;
use njin_core::vec2;
use njin_render::{Graphics, RenderError, Texture};

const HEAD: &str = "fn shade(pixel: Pixel) -> vec4f {";

#[track_caller]
fn assert_fails_at(code: &str, place: (u32, u32), word: &str) {
    let error = Graphics::new()
        .add_shader("fx/glow.wgsl", code)
        .unwrap_err();
    let text = error.to_string();
    assert!(matches!(
        error.downcast_ref(),
        Some(RenderError::Shader { .. })
    ));
    let start = format!("fx/glow.wgsl:{}:{}: ", place.0, place.1);
    assert!(text.starts_with(&start) && text.contains(word), "{text}");
}

#[test]
fn an_error_has_the_same_line_and_column_with_crlf_and_a_byte_order_mark() {
    let code = format!("// glow\n{HEAD}\n    return missing;\n}}\n");
    assert_fails_at(&code, (3, 12), "missing");
    assert_fails_at(&code.replace('\n', "\r\n"), (3, 12), "missing");
    assert_fails_at("\u{feff}const a = ;", (1, 11), "expected");
}

#[test]
fn columns_count_characters_and_not_bytes() {
    assert_fails_at(
        &format!("// Việt\n{HEAD}\n/* 日本語 */ return ?;\n}}"),
        (3, 18),
        "expected",
    );
}

#[test]
fn what_is_left_open_is_blamed_on_the_games_file() {
    assert_fails_at(
        &format!("{HEAD}\n    return pixel.color;\n"),
        (3, 1),
        "expected",
    );
    assert_fails_at(
        &format!("{HEAD} return pixel.color; }}\nconst a ="),
        (2, 10),
        "expected",
    );
    assert_fails_at(
        &format!("{HEAD} return pixel.color; }}\n  /* note"),
        (2, 3),
        "comment",
    );
}

#[test]
fn a_missing_or_misdeclared_shade_function_is_explained() {
    const WANTED: &str = "fn shade(pixel: Pixel) -> vec4f";
    assert_fails_at("", (1, 1), WANTED);
    assert_fails_at(
        "fn tint(pixel: Pixel) -> vec4f { return pixel.color; }",
        (1, 1),
        WANTED,
    );
    for wrong in [
        "fn shade(pixel: Pixel) -> vec3f { return pixel.color.rgb; }",
        "fn shade(uv: vec2f) -> vec4f { return uv.xyxy; }",
        "fn shade() -> vec4f { return vec4f(); }",
        "fn shade(pixel: Pixel) {}",
    ] {
        assert_fails_at(&format!("// glow\n{wrong}"), (2, 1), WANTED);
    }
}

#[test]
fn a_type_error_points_at_its_expression() {
    let body = |line: &str| format!("{HEAD}\n{line}\nreturn pixel.color;\n}}");
    assert_fails_at(&body("let a: f32 = pixel.uv;"), (2, 5), "f32");
    assert_fails_at(&body("let a = pixel.uv + pixel.color;"), (2, 9), "Add");
    assert_fails_at(&body("let a = pixel.colour;"), (2, 15), "colour");
    assert_fails_at(
        &format!("{HEAD}\n  return pixel.uv;\n}}"),
        (2, 10),
        "vec2<f32>",
    );
}

#[test]
fn a_name_or_a_binding_that_the_engine_uses_is_refused() {
    let with = |line: &str| format!("{HEAD} return pixel.color; }}\n{line}");
    assert_fails_at(&with("fn mix() {}"), (1, 1), "redefined");
    assert_fails_at(&with("fn sample() {}"), (2, 4), "sample");
    assert_fails_at(
        &with("@group(0) @binding(5) var t: texture_2d<f32>;"),
        (2, 23),
        "@group(2)",
    );
}

#[test]
fn a_wrong_uniform_name_type_or_slot_says_what_would_fit() {
    let graphics = Graphics::new();
    let shader = graphics
        .add_shader("glow.wgsl", &source("power: f32", "vec4f(p.power)"))
        .unwrap();
    for (result, expected) in [
        (
            graphics.set_uniform(shader, "pwr", 1.0),
            "glow.wgsl has no uniform `pwr`; it has [\"power\"]",
        ),
        (
            graphics.set_uniform(shader, "power", 1),
            "takes 1 x f32, not 1 x i32",
        ),
        (
            graphics.set_uniform(shader, "power", vec2(1.0, 1.0)),
            "takes 1 x f32, not 2 x f32",
        ),
        (
            graphics.set_shader_texture(shader, 4, Texture::WHITE),
            "0 to 3",
        ),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_override_with_no_value_is_refused_before_it_reaches_the_gpu() {
    let code = format!("override k: f32;\n{HEAD} return pixel.color * k; }}");
    assert_fails_at(&code, (1, 1), "default value");
}
