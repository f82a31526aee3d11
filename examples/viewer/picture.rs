//! A picture on the world's origin, and a camera to look at it with.

use crate::{Options, has_extension, level, sheet};
use njin::prelude::*;
use std::path::Path;

const BACKDROP: Color = Color::hex(0x2b2d36);
const ZOOM_PER_NOTCH: f32 = 1.25;
const ZOOM_LIMITS: (f32, f32) = (1.0 / 64.0, 256.0);

/// The part of the world that the file covers.
pub(crate) struct Extent(pub(crate) Rect);

fn load(ctx: &mut Context, file: &Path, export: bool) -> Result {
    if level::is_level(ctx, file)? {
        return level::open(ctx, file, export);
    }
    let size = if has_extension(file, &["aseprite", "ase", "json"]) {
        sheet::spawn(ctx, file)?
    } else {
        spawn_picture(ctx, file)?
    };
    ctx.state.insert(Extent(Rect::at(Vec2::ZERO, size)));
    Ok(())
}

fn spawn_picture(ctx: &mut Context, file: &Path) -> Result<Vec2> {
    let texture = ctx.assets.texture(file)?;
    ctx.world.spawn(Sprite::new(texture).origin(Vec2::ZERO));
    let size = ctx.assets.graphics.texture_size(texture);
    Ok(size.unwrap_or_default().as_vec2())
}

fn app(options: &Options, backdrop: Color) -> App {
    let (file, background) = (options.file.clone(), options.background.unwrap_or(backdrop));
    let export = options.out.is_some();
    njin::create(options.config().background(background)).register(Module::new(
        "file",
        move |systems| {
            systems
                .add(Phase::Startup, move |ctx| load(ctx, &file, export))
                .named("loading");
        },
    ))
}

pub(crate) fn save(options: &Options, out: &Path) -> Result {
    let mut game = app(options, Color::TRANSPARENT).headless()?;
    let ctx = game.context();
    // A sheet stays on its first frame, however short that is.
    ctx.time.set_paused(true);
    let extent = ctx.state.get::<Extent>().0;
    let extent = Rect::at(extent.min(), extent.size().ceil().max(Vec2::ONE));
    ctx.world
        .spawn((Transform::from(extent.center()), Camera::default()));
    game.resize(extent.width as u32, extent.height as u32);
    game.step_by(Duration::ZERO)?;
    game.screenshot()
        .map_err(|error| error.context(options.file.display()))?
        .save_png(out)?;
    game.finish()
}

pub(crate) fn show(options: &Options) -> Result {
    app(options, BACKDROP)
        .register_all([controls(), sheet::controls(), level::controls()])
        .run()
}

fn controls() -> Module {
    Module::new("controls", |systems| {
        systems.add(Phase::Startup, |ctx| _ = ctx.world.spawn(Camera::default()));
        systems.add(Phase::Startup, fit);
        systems
            .add(Phase::Update, fit)
            .run_if(|ctx| ctx.input.just_pressed(Key::F));
        systems.add(Phase::Update, pan_and_zoom);
        systems.add(Phase::PostRender, caption);
    })
}

pub(crate) fn fit(ctx: &mut Context) {
    let extent = ctx.state.get::<Extent>().0;
    let largest = (0.9 * ctx.window.size() / extent.size()).min_element();
    for (mut at, mut camera) in ctx.world.query::<(&mut Transform, &mut Camera)>() {
        at.position = extent.center();
        // Whole numbers keep pixel art even.
        camera.zoom = if largest < 1.0 {
            largest
        } else {
            largest.floor()
        };
    }
}

fn pan_and_zoom(ctx: &mut Context) {
    let middle = ctx.window.size() / 2.0;
    let from_middle = ctx.input.cursor().unwrap_or(middle) - middle;
    for (mut at, mut camera) in ctx.world.query::<(&mut Transform, &mut Camera)>() {
        if ctx.input.is_down(MouseButton::Left) && !ctx.input.just_pressed(MouseButton::Left) {
            at.position -= ctx.input.cursor_delta() / camera.zoom;
        }
        let wanted = match ctx.input.just_pressed(Key::Digit1) {
            true => 1.0,
            false => camera.zoom * math::powf(ZOOM_PER_NOTCH, ctx.input.wheel().y),
        };
        let zoom = wanted.clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
        // The point under the cursor stays there.
        at.position += from_middle / camera.zoom - from_middle / zoom;
        camera.zoom = zoom;
    }
    if ctx.input.just_pressed(Key::Escape) {
        ctx.quit();
    }
}

fn caption(ctx: &mut Context) {
    let (window, Rect { width, height, .. }) = (ctx.window.size(), ctx.state.get::<Extent>().0);
    let percent = ctx.draw.views()[0].camera().zoom * 100.0;
    let bar = Rect::new(0.0, window.y - 28.0, window.x, 28.0);
    let help = "drag to pan, wheel to zoom, F to fit, 1 for 100%";
    ctx.draw.rect(bar, Color::BLACK.alpha(0.7));
    ctx.draw
        .text(
            format_args!("{width} × {height}   {percent:.0}%   "),
            bar.min() + vec2(8.0, 4.0),
        )
        .span(help, Color::GRAY);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arrows_switch_the_level_of_a_project() -> Result {
        let options = Options {
            file: concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../crates/level/tests/fixtures/ldtk/world.ldtk"
            )
            .into(),
            out: None,
            background: None,
        };
        let mut game = app(&options, BACKDROP)
            .register_all([controls(), level::controls()])
            .headless()?;
        for (key, name) in [
            (Key::Right, "Yard"),
            (Key::Left, "Hall"),
            (Key::Left, "Yard"),
        ] {
            game.press(key);
            game.release(key);
            game.step()?;
            let levels = game.context().world.query::<&njin::level::SpawnedLevel>();
            let shown: Vec<_> = levels.iter().map(|level| &level.levels()[0].name).collect();
            assert_eq!(shown, [name]);
        }
        game.finish()
    }

    #[test]
    fn dragging_pans_and_the_wheel_zooms_about_the_cursor() -> Result {
        let options = Options {
            file: "hero.png".into(),
            out: None,
            background: None,
        };
        let mut game = app(&options, BACKDROP).register(controls()).headless()?;
        let (start, end) = (vec2(500.0, 300.0), vec2(700.0, 200.0));
        game.move_cursor(start);
        game.press(MouseButton::Left);
        game.step()?;
        let zoom = |game: &mut Headless| game.context().draw.views()[0].camera().zoom;
        let (held, old_zoom) = (game.context().draw.screen_to_world(start), zoom(&mut game));

        game.move_cursor(end);
        game.send(njin::input::InputEvent::Wheel(vec2(0.0, 2.0)));
        game.step()?;
        assert!(
            game.context()
                .draw
                .screen_to_world(end)
                .abs_diff_eq(held, 1e-3)
        );
        assert!((zoom(&mut game) / old_zoom - 1.5625).abs() < 1e-4);
        game.finish()
    }
}
