use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Camera, Shader, Sprite, Texture, TextureOptions, Vertex};

pub(crate) fn source(fields: &str, result: &str) -> String {
    let uniforms = match fields {
        "" => String::new(),
        _ => format!("struct P {{ {fields} }}\n@group(2) @binding(0) var<uniform> p: P;"),
    };
    format!("{uniforms}\nfn shade(pixel: Pixel) -> vec4f {{ return {result}; }}")
}

pub(crate) fn shader(stage: &Stage, fields: &str, result: &str) -> Shader {
    stage
        .graphics
        .add_shader("test.wgsl", &source(fields, result))
        .unwrap()
}

#[test]
fn a_shader_colours_every_kind_of_drawing_and_keeps_its_outline() {
    on_each_backend(|stage| {
        let (texture, swap) = (stage.art("RR R_"), shader(stage, "", "pixel.color.grba"));
        let batch = stage
            .graphics
            .add_batch([(Transform::at(9.0, 1.0), texture.into())]);
        let triangle = [vec2(40.0, 5.0), vec2(60.0, 9.0), vec2(45.0, 25.0)];
        let corners = triangle.map(|p| Vertex {
            position: p + 30.0 * Vec2::Y,
            uv: Vec2::ZERO,
            color: Color::WHITE,
        });
        let mut scene = |shader: Shader| {
            stage.sprite(texture, vec2(1.0, 1.0)).shader(shader);
            stage.sprites([(Transform::at(5.0, 1.0), Sprite::new(texture).shader(shader))]);
            stage.batch(batch, Vec2::ZERO).shader(shader);
            stage
                .circle(vec2(15.0, 15.0), 8.0, Color::RED)
                .shader(shader);
            stage.polygon(&triangle, Color::RED).shader(shader);
            stage
                .mesh(Texture::WHITE, &corners, &[0, 1, 2])
                .color(Color::RED)
                .shader(shader);
            stage
                .text("Ag", vec2(2.0, 35.0))
                .color(Color::RED)
                .shader(shader);
            let image = stage.shot();
            stage.graphics.remove_shader(shader);
            image
        };
        let (shaded, mut plain) = (scene(swap), scene(swap));
        assert_picture(&plain, 0, 0, "RR..RR..RR R...R...R.");
        plain
            .pixels_mut()
            .iter_mut()
            .for_each(|pixel| pixel.swap(0, 1));
        assert_alike(&shaded, &plain);
    });
}

#[test]
fn uniforms_of_each_type_reach_the_shader() {
    on_each_backend(|stage| {
        let fields = "a: f32, v: vec2f, i: i32, u: u32, c: vec4f, t: vec3f, list: array<vec4f, 2>";
        let result =
            "vec4f(p.a + p.v.y + p.t.z, f32(p.i + i32(p.u)) / 255.0, p.c.b * p.list[1].x, 1.0)";
        let (shader, graphics) = (shader(stage, fields, result), stage.graphics.clone());
        graphics.set_uniform(shader, "a", 0.1).unwrap();
        graphics.set_uniform(shader, "v", vec2(9.0, 0.2)).unwrap();
        graphics.set_uniform(shader, "t", [9.0, 9.0, 0.3]).unwrap();
        graphics.set_uniform(shader, "i", -30).unwrap();
        graphics.set_uniform(shader, "u", 100u32).unwrap();
        graphics
            .set_uniform(shader, "c", Color::rgb8(0, 0, 200))
            .unwrap();
        graphics
            .set_uniform(shader, "list", [[0.0; 4], [0.5; 4]])
            .unwrap();
        stage.rect(ALL, Color::WHITE).shader(shader);
        assert_near(stage.shot().pixel(0, 0), [153, 70, 100, 255]);
    });
}

#[test]
fn copies_have_their_own_values_and_keep_them_through_new_code() {
    on_each_backend(|stage| {
        let (first, graphics) = (shader(stage, "c: vec4f", "p.c"), stage.graphics.clone());
        let second = graphics.copy_shader(first).unwrap();
        graphics.set_uniform(first, "c", Color::RED).unwrap();
        graphics.set_uniform(second, "c", Color::GREEN).unwrap();
        let mut assert_shows = |expected| {
            stage.rect(ALL, Color::WHITE).shader(first);
            stage
                .rect(ALL.translated(Vec2::X), Color::WHITE)
                .shader(second);
            assert_picture(&stage.shot(), 0, 0, expected);
        };
        assert_shows("RG");
        assert!(graphics.replace_shader(first, "new.wgsl", "fn").is_err());
        assert_shows("RG");
        let new = source("added: f32, c: vec4f", "p.c.brga");
        graphics.replace_shader(first, "new.wgsl", &new).unwrap();
        assert_shows("GB");
    });
}

#[test]
fn a_shader_samples_its_own_source_rectangle() {
    on_each_backend(|stage| {
        let next = shader(
            stage,
            "",
            "sample(pixel.uv + vec2f(1.0, 0.0) / texture_size())",
        );
        let sprite = Sprite::new(stage.art("WRGBW")).source(Rect::new(1.0, 0.0, 3.0, 1.0));
        stage.sprite(sprite.origin(Vec2::ZERO).shader(next), Vec2::ZERO);
        assert_picture(&stage.shot(), 0, 0, "GBB.");
    });
}

#[test]
fn extra_textures_may_be_in_the_atlas_repeating_a_target_or_unset() {
    on_each_backend(|stage| {
        let by_row = shader(
            stage,
            "",
            "extra(u32(pixel.screen.y), vec2f(pixel.screen.x / 2.0, 0.5))",
        );
        let repeating = stage.texture_with(art("BY"), TextureOptions::new().repeat(true));
        let textures = [stage.art("RG"), repeating, stage.target(4, 4)];
        for (slot, texture) in textures.into_iter().enumerate() {
            stage
                .graphics
                .set_shader_texture(by_row, slot, texture)
                .unwrap();
        }
        stage.clear_target(textures[2], Color::GREEN);
        stage.rect(ALL, Color::WHITE).shader(by_row);
        assert_picture(&stage.shot(), 0, 0, "RGGG BYBY GGGG WWWW");
        stage.graphics.remove_texture(repeating);
        stage.rect(ALL, Color::WHITE).shader(by_row);
        assert_picture(&stage.shot(), 0, 0, "RGGG WWWW GGGG WWWW");
    });
}

#[test]
fn a_shader_knows_the_time_the_resolution_the_view_and_where_it_is() {
    on_each_backend(|stage| {
        stage.resize(100, 40);
        stage.set_cameras([(Transform::at(60.0, 80.0), Camera::default().zoom(0.5))]);
        // The centre of pixel (74, 9) is the world's (109, 59), and (0.49, 0.525) in clip space.
        for (result, expected) in [
            ("vec3f(engine.resolution, engine.time)", [100, 40, 77]),
            ("vec3f(pixel.position, 0.0)", [109, 59, 0]),
            ("vec3f(pixel.screen * 2.0, 0.0)", [149, 19, 0]),
            ("vec3f(pixel.uv * 200.0, 0.0)", [109, 59, 0]),
            ("pixel.tint.rgb * 255.0", [10, 20, 30]),
            (
                "(engine.view * vec4f(pixel.position, 0.0, 1.0)).xyz * 200.0",
                [98, 105, 0],
            ),
        ] {
            let shader = shader(stage, "", &format!("vec4f({result} / 255.0, 1.0)"));
            stage.begin_frame(77.0);
            stage
                .rect(Rect::new(0.0, 0.0, 200.0, 200.0), Color::rgb8(10, 20, 30))
                .shader(shader);
            let [r, g, b] = expected;
            assert_near(stage.shot().pixel(74, 9), [r, g, b, 255]);
        }
    });
}
