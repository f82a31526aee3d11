//! Draws most of what the renderer can, with no window, and saves it as a PNG file.
//!
//! `cargo run -p njin-render --example poster -- poster.png`

use njin_core::{Color, Rect, Result, Transform, Vec2, vec2};
use njin_render::{
    Align, Backend, Blend, Camera, Draw, Filter, Graphics, Image, Renderer, Screen, Space, Sprite,
    Texture, TextureOptions, Vertex,
};
use std::{f32::consts::TAU, process::ExitCode};

const NIGHT: Color = Color::hex(0x14162b);
const CARD: Color = Color::hex(0x232848);
const MIST: Color = Color::hex(0xa9b1d6);
const CORAL: Color = Color::hex(0xff6b6b);
const GOLD: Color = Color::hex(0xffd166);
const MINT: Color = Color::hex(0x4ecdc4);

const CARD_SIZE: Vec2 = vec2(290.0, 220.0);
/// The top left of a part of the world that only the second camera sees.
const FAR: Vec2 = vec2(5000.0, 0.0);

const RIPPLE: &str = "
struct Params { inner: vec4f, outer: vec4f }
@group(2) @binding(0) var<uniform> params: Params;

fn shade(pixel: Pixel) -> vec4f {
    let wave = sin(40.0 * distance(pixel.uv, vec2f(0.5)) - engine.time);
    return mix(params.inner, params.outer, 0.5 + 0.5 * wave);
}";

const VIGNETTE: &str = "
fn shade(pixel: Pixel) -> vec4f {
    let light = 1.0 - 0.5 * smoothstep(0.4, 0.8, distance(pixel.uv, vec2f(0.5)));
    return vec4f(pixel.color.rgb * light, 1.0);
}";

fn main() -> ExitCode {
    let path = std::env::args().nth(1).unwrap_or("poster.png".into());
    match save_poster(&path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn save_poster(path: &str) -> Result {
    let graphics = Graphics::new();
    let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    let mut draw = Draw::new(&graphics, Screen::new(960, 580));
    draw.set_background(NIGHT);
    draw.begin_frame(0.0);

    let cards: [(&str, fn(&mut Draw, Vec2) -> Result); 6] = [
        ("Sprites", sprites),
        ("Shapes", shapes),
        ("Text", text),
        ("Blends, clips and nine-slice", blends),
        ("Shaders and meshes", shaders),
        ("A camera on a render target", camera),
    ];
    for (index, (title, fill)) in cards.into_iter().enumerate() {
        let cell = vec2((index % 3) as f32, (index / 3) as f32);
        let corner = vec2(25.0, 90.0) + cell * (CARD_SIZE + 20.0);
        draw.rect(Rect::at(corner, CARD_SIZE), CARD).radius(12.0);
        draw.text(title, corner + vec2(16.0, 10.0)).color(MIST);
        fill(&mut draw, corner + vec2(16.0, 44.0))?;
    }
    draw.post(graphics.add_shader("vignette", VIGNETTE)?);
    draw.set_space(Space::Screen);
    draw.text("njin", vec2(25.0, 16.0))
        .size(44.0)
        .span("-render", CORAL);

    renderer.capture(&mut draw)?.save_png(path)?;
    let (stats, adapter) = (draw.stats(), &renderer.adapter().name);
    println!(
        "{path}: {} instances in {} draw calls on {adapter}",
        stats.instances, stats.batches
    );
    Ok(())
}

fn duck(draw: &Draw, filter: Filter) -> Result<Texture> {
    const ROWS: [&[u8; 8]; 8] = [
        b"....###.",
        b"....#o#>",
        b"....###>",
        b"#...##..",
        b"#######.",
        b"#######.",
        b".#####..",
        b"..>.>...",
    ];
    let image = Image::from_fn(8, 8, |x, y| match ROWS[y as usize][x as usize] {
        b'#' => GOLD,
        b'>' => CORAL,
        b'o' => NIGHT,
        _ => Color::TRANSPARENT,
    });
    draw.graphics()
        .add_texture(image, TextureOptions::new().filter(filter))
}

fn sprites(draw: &mut Draw, corner: Vec2) -> Result {
    let plain = Sprite::new(duck(draw, Filter::Nearest)?);
    let variants = [
        (plain, 0.0),
        (plain.flip_x(true), 0.0),
        (plain, 0.4),
        (Sprite::new(duck(draw, Filter::Linear)?), 0.0),
        (plain.tint(MINT), 0.0),
        (plain.flash(0.8), 0.0),
        (plain.tint(Color::WHITE.alpha(0.4)), 0.0),
        (plain.source(Rect::new(3.0, 0.0, 5.0, 4.0)), 0.0),
    ];
    for (index, (sprite, angle)) in variants.into_iter().enumerate() {
        let cell = vec2((index % 4) as f32, (index / 4) as f32);
        let at = Transform::from(corner + vec2(27.0, 36.0) + cell * vec2(68.0, 80.0));
        draw.sprite(sprite, at.rotation(angle).scale(Vec2::splat(6.0)));
    }
    Ok(())
}

fn shapes(draw: &mut Draw, corner: Vec2) -> Result {
    let at = |x, y| corner + vec2(x, y);
    draw.circle(at(28.0, 32.0), 28.0, CORAL);
    draw.circle(at(94.0, 32.0), 28.0, MINT).outline(4.0);
    draw.rect(Rect::at(at(136.0, 6.0), vec2(52.0, 52.0)), GOLD)
        .radius(14.0)
        .outline(2.0);
    draw.rect(Rect::at(at(208.0, 10.0), vec2(44.0, 44.0)), MIST)
        .rotation(0.3);
    let star = |centre: Vec2| -> [Vec2; 10] {
        std::array::from_fn(|n| {
            let way = Vec2::from_angle(n as f32 * TAU / 10.0 - TAU / 4.0);
            centre + way * [34.0, 15.0][n % 2]
        })
    };
    draw.polygon(&star(at(32.0, 120.0)), GOLD);
    draw.polygon(&star(at(106.0, 120.0)), CORAL).outline(2.0);
    let zigzag = [
        at(154.0, 150.0),
        at(170.0, 96.0),
        at(186.0, 140.0),
        at(202.0, 90.0),
    ];
    draw.polyline(&zigzag, 4.0, MINT);
    draw.line(at(212.0, 152.0), at(226.0, 88.0), Color::WHITE);
    draw.line(at(232.0, 148.0), at(250.0, 92.0), MIST)
        .width(9.0)
        .round_ends();
    Ok(())
}

fn text(draw: &mut Draw, corner: Vec2) -> Result {
    draw.text("Tiếng Việt, ", corner)
        .size(22.0)
        .span("ñ ß Ж λ", GOLD);
    draw.text("Lines wrap between words, and ", corner + vec2(0.0, 36.0))
        .span("spans", CORAL)
        .span(" keep their colours as they go.", Color::WHITE)
        .size(14.0)
        .wrap(258.0);
    draw.text("Unsmoothed", corner + vec2(0.0, 84.0))
        .pixelated();
    draw.text("Aligned\nto the right", corner + vec2(258.0, 84.0))
        .size(11.0)
        .align(Align::Right);
    let middle = corner + vec2(129.0, 140.0);
    let measured = draw.text("Measured", middle).centered().measure();
    draw.rect(measured.grown(6.0), MINT).radius(8.0);
    draw.text("Measured", middle).centered().color(NIGHT);
    Ok(())
}

fn blends(draw: &mut Draw, corner: Vec2) -> Result {
    let lights = [Color::RED, Color::GREEN, Color::BLUE];
    let inks = [Color::CYAN, Color::MAGENTA, Color::YELLOW];
    draw.rect(
        Rect::at(corner + vec2(90.0, 0.0), vec2(80.0, 80.0)),
        Color::WHITE,
    )
    .radius(6.0);
    for (x, blend, colors) in [
        (40.0, Blend::Additive, lights),
        (130.0, Blend::Multiply, inks),
    ] {
        for (index, color) in colors.into_iter().enumerate() {
            let offset = 13.0 * Vec2::from_angle(index as f32 * TAU / 3.0);
            draw.circle(corner + vec2(x, 40.0) + offset, 22.0, color)
                .blend(blend);
        }
    }
    let window = Rect::at(corner + vec2(184.0, 10.0), vec2(74.0, 60.0));
    draw.circle(window.center(), 42.0, CORAL).clip(window);

    let frame = Image::from_fn(7, 7, |x, y| match (x.min(6 - x), y.min(6 - y)) {
        (0, 0) => Color::TRANSPARENT,
        (0, _) | (_, 0) | (1, 1) => GOLD,
        _ => NIGHT,
    });
    let frame = draw.graphics().add_texture(frame, TextureOptions::new())?;
    let panel = Rect::at(corner + vec2(0.0, 100.0), vec2(258.0, 56.0));
    draw.nine_slice(frame, panel, 3.0).border_scale(4.0);
    draw.text("From 7 by 7 texels", panel.center()).centered();
    Ok(())
}

fn shaders(draw: &mut Draw, corner: Vec2) -> Result {
    let graphics = draw.graphics();
    let ripple = graphics.add_shader("ripple", RIPPLE)?;
    graphics.set_uniform(ripple, "inner", CORAL)?;
    graphics.set_uniform(ripple, "outer", GOLD)?;
    draw.circle(corner + vec2(62.0, 78.0), 62.0, Color::WHITE)
        .shader(ripple);

    let vertex = |x, y, color| Vertex {
        position: corner + vec2(x, y),
        uv: Vec2::ZERO,
        color,
    };
    let corners = [
        vertex(198.0, 18.0, CORAL),
        vertex(258.0, 138.0, MINT),
        vertex(138.0, 138.0, GOLD),
    ];
    draw.mesh(Texture::WHITE, &corners, &[0, 1, 2]);
    Ok(())
}

fn camera(draw: &mut Draw, corner: Vec2) -> Result {
    let graphics = draw.graphics().clone();
    let target = graphics.add_target(258, 160, TextureOptions::new())?;
    let eye = Transform::from(FAR + 100.0).rotation(0.2);
    draw.set_cameras([(eye, Camera::default().zoom(3.0).target(target))]);

    let checks = Image::from_fn(16, 16, |x, y| {
        Color::hex([0x2a7f7a, 0x33948e][((x ^ y) / 8) as usize])
    });
    let pond = graphics.add_texture(checks, TextureOptions::new().repeat(true))?;
    draw.sprite(
        Sprite::new(pond).source(Rect::new(0.0, 0.0, 200.0, 200.0)),
        FAR + 100.0,
    );
    let duck = Sprite::new(duck(draw, Filter::Nearest)?).layer(1);
    draw.set_y_sort(1, true);
    draw.sprites((0..12).map(|n| {
        let place = Vec2::from_angle(n as f32 * TAU / 12.0) * vec2(32.0, 17.0);
        (Transform::from(FAR + 100.0 + place), duck)
    }));
    draw.text("In the world", FAR + 100.0).size(6.0).centered();
    draw.sprite(Sprite::new(target).origin(Vec2::ZERO), corner);
    Ok(())
}
