//! Textures, shaders, fonts, sounds and animations.

use super::{Studio, png};
use crate::animation::builder::{File, LAYER, on, tags};
use crate::support::{BLACK, BLUE, GREEN, RED, bounds, color, square};
use njin::prelude::*;

#[test]
fn a_texture_that_is_saved_under_another_case_is_an_error_until_it_is_renamed() {
    let mut studio = Studio::new();
    studio.write("a.png", png(2, 2, RED));
    studio.show("a.png");
    std::fs::rename(studio.path("a.png"), studio.path("A.png")).unwrap();
    studio.write("A.png", png(2, 2, GREEN));
    studio.until_error("A.png");
    std::fs::rename(studio.path("A.png"), studio.path("a.png")).unwrap();
    studio.until_corner(GREEN);
}

#[test]
fn a_saved_texture_changes_the_pixels_at_any_size() {
    let mut studio = Studio::new();
    studio.write("a.png", png(2, 2, RED));
    let texture = studio.show("a.png");
    for (width, pixel) in [(2, GREEN), (9, BLUE), (1500, RED), (3, GREEN)] {
        studio.write("a.png", png(width, 2, pixel));
        studio.until_corner(pixel);
        assert_eq!(
            bounds(&mut studio.game, pixel),
            Some([0, 0, width.min(64), 2])
        );
    }
    assert_eq!(studio.ctx().assets.texture("a.png").unwrap(), texture);
    assert_eq!(studio.ctx().assets.graphics.usage().textures, 1);
}

#[test]
fn a_turned_sprite_that_grows_into_view_is_not_culled() -> Result {
    let mut studio = Studio::new();
    studio.write("a.png", png(1, 1, RED));
    let sprite = Sprite::new(studio.ctx().assets.texture("a.png")?);
    let mut place = Transform::at(-150.0, 0.0);
    place.rotation = std::f32::consts::FRAC_PI_4;
    studio.ctx().world.spawn((place, sprite));
    studio.until_corner(BLACK);
    studio.write("a.png", png(256, 256, RED));
    studio.until_corner(RED);
    // The corner reaches 128 * sqrt(2) - 150 = 31.02 pixels in.
    let picture = studio.game.screenshot()?;
    assert_eq!([picture.pixel(29, 0), picture.pixel(32, 0)], [RED, BLACK]);
    Ok(())
}

#[test]
fn a_registered_decoder_reads_the_saved_file() {
    let mut studio = Studio::new();
    studio
        .ctx()
        .assets
        .register_image_decoder("raw", |bytes| Image::from_rgba(1, 1, bytes));
    studio.write("a.raw", RED);
    studio.show("a.raw");
    studio.write("a.raw", BLUE);
    studio.until_corner(BLUE);
}

fn shade(result: &str) -> String {
    format!(
        "struct P {{ k: f32 }}\n@group(2) @binding(0) var<uniform> p: P;\n\
         fn shade(pixel: Pixel) -> vec4f {{ return vec4f({result}, 1.0); }}"
    )
}

fn shaded(hot_reload: bool) -> Result<Studio> {
    let mut studio = Studio::with(hot_reload, |_| ());
    studio.write("a.wgsl", shade("p.k, 0.0, 0.0"));
    let ctx = studio.ctx();
    let shader = ctx.assets.shader("a.wgsl")?;
    ctx.assets.graphics.set_uniform(shader, "k", 1.0_f32)?;
    ctx.world.spawn(square(8.0, BLUE).shader(shader));
    studio.until_corner(RED);
    Ok(studio)
}

#[test]
fn a_saved_shader_changes_the_pixels_and_a_broken_one_does_not() -> Result {
    let mut studio = shaded(true)?;
    studio.write("a.wgsl", shade("0.0, p.k, 0.0"));
    studio.until_corner(GREEN);
    studio.write("a.wgsl", shade("nonsense"));
    studio.until_error("a.wgsl:3");
    studio.settle();
    assert_eq!((studio.corner(), studio.errors().len()), (GREEN, 1));
    studio.write("a.wgsl", shade("0.0, 0.0, p.k"));
    studio.until_corner(BLUE);
    assert!(studio.errors().is_empty());
    Ok(())
}

#[test]
fn shaders_recompile_on_request_with_hot_reload_off() -> Result {
    let mut studio = shaded(false)?;
    studio.write("a.wgsl", shade("0.0, p.k, 0.0"));
    studio.ctx().assets.reload_shaders();
    studio.game.step()?;
    assert_eq!(studio.corner(), GREEN);
    Ok(())
}

#[test]
fn a_saved_font_changes_the_text() -> Result {
    let blocks = include_bytes!("../../../crates/render/tests/pixels/fonts/blocks.ttf");
    // Twice the units to an em make every glyph half as wide.
    let record = blocks.windows(4).position(|tag| tag == b"head").unwrap();
    let at = u32::from_be_bytes(blocks[record + 8..][..4].try_into()?) as usize + 18;
    let units = u16::from_be_bytes([blocks[at], blocks[at + 1]]);
    let mut halved = blocks.to_vec();
    halved[at..][..2].copy_from_slice(&(2 * units).to_be_bytes());

    let mut studio = Studio::with(true, |systems| {
        systems.add(Phase::PostRender, |ctx: &mut Context| -> Result {
            let font = ctx.assets.font("a.ttf")?;
            ctx.draw
                .text("本", Vec2::ZERO)
                .font(font)
                .size(32.0)
                .color(color(RED));
            Ok(())
        });
    });
    let width = |studio: &mut Studio| bounds(&mut studio.game, RED).map(|[_, _, width, _]| width);
    studio.write("a.ttf", blocks);
    studio.game.step()?;
    // The glyph is seven eighths of an em wide.
    assert_eq!(width(&mut studio), Some(28));
    studio.write("a.ttf", &blocks[..40]);
    studio.until_error("a.ttf");
    assert_eq!(width(&mut studio), Some(28));
    studio.write("a.ttf", halved);
    studio.until(|studio| width(studio) == Some(14));
    Ok(())
}

/// A tenth of a second of one level.
fn wav(level: f32) -> Vec<u8> {
    let samples = ((level * 32768.0) as i16).to_le_bytes().repeat(4800);
    let words = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let format = words(&[16, 1 | 1 << 16, 48_000, 96_000, 2 | 16 << 16]);
    [
        b"RIFF",
        &words(&[9636])[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &words(&[9600]),
        &samples,
    ]
    .concat()
}

#[test]
fn a_looping_sound_and_the_music_play_what_was_saved() -> Result {
    for is_music in [false, true] {
        let mut studio = Studio::new();
        studio.write("a.wav", wav(0.25));
        let Context { audio, assets, .. } = studio.ctx();
        audio.start_capture();
        match is_music {
            true => audio.play_music(assets.music("a.wav")?),
            false => audio.play_with(assets.sound("a.wav")?, Play::new().looping()),
        };
        let hears = |level: f32| {
            move |studio: &mut Studio| {
                let samples = studio.ctx().audio.take_samples();
                samples
                    .last()
                    .is_some_and(|last| (last[0] - level).abs() < 0.01)
            }
        };
        studio.until(hears(0.25));
        studio.write("a.wav", wav(-0.5));
        studio.until(hears(-0.5));
    }
    Ok(())
}

fn aseprite(frames: &[[u8; 4]], clips: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let first = File::rgba(1, 1).frame(100, &[LAYER.chunk(), tags(clips), on(0).row(&frames[..1])]);
    let add = |file: File, pixel: &[u8; 4]| file.frame(100, &[on(0).row(&[*pixel])]);
    frames[1..].iter().fold(first, add).bytes()
}

fn animate(studio: &mut Studio, sheet: &SpriteSheet, clip: &str) -> Result<Entity> {
    let sprite = Sprite::new(Texture::WHITE).origin(Vec2::ZERO);
    Ok(studio
        .ctx()
        .world
        .spawn((Animator::playing(sheet, clip)?, sprite)))
}

#[test]
fn animators_follow_an_aseprite_file_by_the_name_of_their_clip() -> Result {
    let mut studio = Studio::new();
    studio.write("a.ase", aseprite(&[BLUE, RED], &[("idle", 1, 1, 0, 0)]));
    let sheet = studio.ctx().assets.sprite_sheet("a.ase")?;
    let hero = animate(&mut studio, &sheet, "idle")?;
    studio.until_corner(RED);

    let clips = [("run", 0, 1, 0, 0), ("idle", 2, 2, 0, 0)];
    studio.write("a.ase", aseprite(&[BLUE, RED, GREEN], &clips));
    studio.until_corner(GREEN);
    let ctx = studio.ctx();
    let animator = ctx.world.get::<Animator>(hero).unwrap();
    assert_eq!((animator.clip(), animator.frame()), ("idle", 2));
    assert_eq!(ctx.assets.graphics.usage().textures, 3);
    assert_eq!(Animator::playing(&sheet, "run")?.sheet().frame_count(), 3);
    assert_eq!(ctx.assets.path_of(&sheet), Some("a.ase".as_ref()));

    studio.write("a.ase", aseprite(&[BLUE], &[]));
    studio.until_corner(BLUE);
    assert_eq!(studio.ctx().world.get::<Animator>(hero).unwrap().clip(), "");
    assert_eq!(studio.ctx().assets.graphics.usage().textures, 1);

    studio.ctx().world.remove::<Animator>(hero);
    studio.write("a.ase", aseprite(&[RED], &[]));
    studio.until_corner(RED);
    Ok(())
}

#[test]
fn an_export_follows_its_json_and_its_picture_and_keeps_clips_from_code() -> Result {
    let json = |width, image| {
        format!(
            r#"{{"frames":[{{"frame":{{"x":0,"y":0,"w":{width},"h":2}}}}],"meta":{{"image":"{image}"}}}}"#
        )
    };
    let mut studio = Studio::new();
    studio.write("one.png", png(4, 2, RED));
    studio.write("a.json", json(2, "one.png"));
    let sheet = studio.ctx().assets.sprite_sheet("a.json")?;
    let hero = animate(&mut studio, &sheet.with_clip("own", Clip::new([0]))?, "own")?;
    studio.write("one.png", png(4, 2, GREEN));
    studio.until_corner(GREEN);

    studio.write("a.json", json(6, "one.png"));
    studio.until_error("not within the 4x2 picture");
    studio.write("one.png", png(6, 2, BLUE));
    studio.until(|it| bounds(&mut it.game, BLUE) == Some([0, 0, 6, 2]));

    studio.write("a.json", json(6, "two.png"));
    studio.until_error("the picture is missing");
    studio.write("two.png", png(6, 2, RED));
    studio.until_corner(RED);
    assert!(studio.errors().is_empty());
    assert_eq!(
        studio.ctx().world.get::<Animator>(hero).unwrap().clip(),
        "own"
    );
    Ok(())
}

#[test]
fn a_normal_map_that_appears_or_changes_beside_a_picture_or_a_sheet_is_used() -> Result {
    const GREY: [u8; 4] = [100, 100, 100, 255];
    let sheet = |pixel| {
        let file = File::rgba(1, 1).frame(100, &[LAYER.chunk(), on(0).row(&[pixel])]);
        file.bytes()
    };
    let kinds: [(&str, fn([u8; 4]) -> Vec<u8>); 2] = [("png", |it| png(1, 1, it)), ("ase", sheet)];
    for (extension, file) in kinds {
        let mut studio = Studio::new();
        studio.write(&format!("a.{extension}"), file(GREY));
        if extension == "png" {
            studio.show("a.png");
        } else {
            let animator = Animator::new(&studio.ctx().assets.sprite_sheet("a.ase")?);
            let sprite = Sprite::new(Texture::WHITE).origin(Vec2::ZERO);
            studio.ctx().world.spawn((sprite, animator));
        }
        studio.ctx().state.insert(Ambient::new(Color::BLACK));
        studio
            .ctx()
            .world
            .spawn(Light::directional(9.0).height(0.0));
        studio.until_corner(GREY);
        for (red, shown) in [(1, [200, 200, 200, 255]), (255, BLACK)] {
            studio.write(&format!("a.normal.{extension}"), file([red, 128, 128, 255]));
            studio.until_corner(shown);
        }
    }
    Ok(())
}
