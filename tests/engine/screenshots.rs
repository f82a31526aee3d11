//! A headless screenshot is what a window would have shown, and it reaches the disk.

use crate::support::*;
use njin::prelude::*;
use std::fs;

const WHOLE: Rect = Rect::new(0.0, 0.0, 64.0, 48.0);
const MIDDLE: Vec2 = vec2(32.0, 24.0);

/// Calls `paint` in each frame with the frame's number and a target, which fills the screen.
fn painter(mut paint: impl FnMut(&mut Context, u64, Texture) + 'static) -> Headless {
    start(config(), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            let canvas = target(ctx);
            ctx.state.insert(canvas);
        });
        systems.add(Phase::Update, move |ctx: &mut Context| {
            paint(ctx, ctx.time.frame(), *ctx.state.get::<Texture>());
        });
        systems.add(Phase::PostRender, |ctx: &mut Context| {
            ctx.draw.sprite(*ctx.state.get::<Texture>(), MIDDLE);
        });
    })
}

fn target(ctx: &Context) -> Texture {
    let options = TextureOptions::new();
    ctx.assets.graphics.add_target(64, 48, options).unwrap()
}

fn shader(ctx: &Context, color: &str) -> Shader {
    let source = format!("fn shade(pixel: Pixel) -> vec4f {{ return {color}; }}");
    ctx.assets.graphics.add_shader("test", &source).unwrap()
}

#[test]
fn a_target_that_was_painted_in_startup_is_still_there() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            let canvas = target(ctx);
            ctx.draw.clear_target(canvas, color(BLUE));
            ctx.draw
                .rect(Rect::new(4.0, 8.0, 6.0, 2.0), color(RED))
                .space(Space::Target(canvas));
            ctx.world
                .spawn((Transform::from(MIDDLE), Sprite::new(canvas)));
        });
    });
    game.steps(5)?;
    assert_eq!(bounds(&mut game, RED), Some([4, 8, 6, 2]));
    assert_eq!(bounds(&mut game, BLUE), Some([0, 0, 64, 48]));
    Ok(())
}

#[test]
fn paint_builds_up_once_a_frame_however_many_screenshots_are_taken() -> Result {
    for shots in [0, 2] {
        let mut game = painter(|ctx, frame, canvas| {
            let dab = Rect::new(frame as f32 * 4.0, 8.0, 4.0, 4.0);
            ctx.draw.rect(dab, color(RED)).space(Space::Target(canvas));
            ctx.draw
                .rect(Rect::new(0.0, 30.0, 9.0, 9.0), Color::rgb8(0, 0, 10))
                .blend(Blend::Additive)
                .space(Space::Target(canvas));
        });
        for _ in 0..5 {
            game.step()?;
            (0..shots).try_for_each(|_| game.screenshot().map(drop))?;
        }
        assert_eq!(bounds(&mut game, RED), Some([4, 8, 20, 4]));
        assert_eq!(game.screenshot()?.pixel(4, 34), [0, 0, 50, 255]);
    }
    Ok(())
}

#[test]
fn a_stamp_shows_its_texture_as_it_was_then() -> Result {
    let mut game = painter(|ctx, frame, canvas| {
        if frame == 2 {
            let (graphics, picture) = (&ctx.assets.graphics, Image::filled(4, 4, color(RED)));
            let brush = graphics.add_texture(picture, TextureOptions::new());
            let brush = brush.unwrap();
            ctx.draw.sprite(brush, MIDDLE).space(Space::Target(canvas));
            ctx.state.insert([brush]);
        }
    });
    game.steps(2)?;
    let ctx = game.context();
    let [brush] = *ctx.state.get::<[Texture; 1]>();
    ctx.assets.graphics.remove_texture(brush);
    game.steps(2)?;
    assert_eq!(bounds(&mut game, RED), Some([30, 22, 4, 4]));
    Ok(())
}

#[test]
fn what_a_test_paints_between_steps_stays() -> Result {
    let mut game = painter(|_, _, _| ());
    game.steps(2)?;
    let ctx = game.context();
    ctx.draw.clear_target(*ctx.state.get(), color(GREEN));
    game.steps(2)?;
    assert_eq!(bounds(&mut game, GREEN), Some([0, 0, 64, 48]));
    Ok(())
}

#[test]
fn a_target_keeps_the_picture_of_a_camera_that_is_gone() -> Result {
    let mut game = painter(|ctx, frame, canvas| match frame {
        2 => {
            let far = Transform::at(500.0, 500.0);
            let camera = Camera::default().target(canvas);
            let camera = ctx.world.spawn((far, camera, square(8.0, RED)));
            ctx.state.insert(camera);
        }
        3 => _ = ctx.world.despawn(*ctx.state.get::<Entity>()),
        _ => {}
    });
    game.steps(5)?;
    assert_eq!(bounds(&mut game, RED), Some([28, 20, 8, 8]));
    Ok(())
}

#[test]
fn a_target_keeps_what_a_post_pass_wrote_once() -> Result {
    let mut game = painter(|ctx, frame, canvas| {
        if frame == 2 {
            ctx.draw.rect(WHOLE, color(RED));
            ctx.draw
                .post(shader(ctx, "pixel.color.brga"))
                .target(canvas);
        }
    });
    game.steps(4)?;
    assert_eq!(bounds(&mut game, GREEN), Some([0, 0, 64, 48]));
    Ok(())
}

#[test]
fn post_passes_that_feed_back_advance_once_a_frame() -> Result {
    for render_every_frame in [false, true] {
        let mut kept = None;
        let mut game = painter(move |ctx, _, canvas| {
            let (spare, brighten, copy) = *kept.get_or_insert_with(|| {
                let brighten = "vec4f(pixel.color.r + 10.0 / 255.0, 0.0, 0.0, 1.0)";
                let shaders = [brighten, "pixel.color"].map(|code| shader(ctx, code));
                (target(ctx), shaders[0], shaders[1])
            });
            ctx.draw.post(brighten).source(canvas).target(spare);
            ctx.draw.post(copy).source(spare).target(canvas);
        });
        game.set_render_every_frame(render_every_frame);
        game.steps(3)?;
        for _ in 0..2 {
            assert_eq!(game.screenshot()?.pixel(9, 9), [30, 0, 0, 255]);
        }
        game.step()?;
        assert_eq!(game.screenshot()?.pixel(9, 9), [40, 0, 0, 255]);
    }
    Ok(())
}

#[test]
fn a_game_that_takes_no_screenshot_can_leave_its_targets_unpainted() -> Result {
    let mut game = painter(|ctx, frame, canvas| {
        let dab = Rect::new(frame as f32 * 4.0, 8.0, 4.0, 4.0);
        ctx.draw.rect(dab, color(RED)).space(Space::Target(canvas));
    });
    game.set_render_targets(false);
    game.steps(3)?;
    assert_eq!(bounds(&mut game, RED), Some([12, 8, 4, 4]));
    Ok(())
}

#[test]
fn bloom_renders_no_frame_that_nobody_sees() -> Result {
    let mut game = painter(|ctx, _, _| ctx.state.insert(PostEffects::default().bloom(0.5)));
    game.steps(3)?;
    assert_eq!(game.context().draw.stats().batches, 0);
    game.screenshot()?;
    assert!(game.context().draw.stats().batches > 4);
    Ok(())
}

#[test]
fn a_game_can_save_a_screenshot_in_a_new_folder_and_survives_a_failure_to() -> Result {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("file"), "")?;
    let mut game = empty(config().background(Color::RED));
    for path in ["file/shot.png", "new/newer/shot.png"] {
        let window = &mut game.context().window;
        window.save_screenshot(folder.path().join(path));
    }
    game.step()?;
    let saved = Image::decode(&fs::read(folder.path().join("new/newer/shot.png"))?)?;
    assert_eq!(saved.pixel(0, 0), RED);
    Ok(())
}

#[test]
fn a_picture_that_cannot_be_saved_leaves_the_earlier_file() -> Result {
    let folder = tempfile::tempdir()?;
    let (path, good) = (folder.path().join("a.png"), Image::filled(2, 2, Color::RED));
    good.save_png(&path)?;
    assert!(Image::from_rgba(0, 0, &[])?.save_png(&path).is_err());
    assert_eq!(Image::decode(&fs::read(&path)?)?, good);
    Ok(())
}
