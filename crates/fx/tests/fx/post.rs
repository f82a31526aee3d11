//! Each runs on Vulkan and on OpenGL.

use crate::*;
use njin_core::Rect;
use njin_fx::{PostEffects, ScreenFlash};
use njin_render::{Backend, Image};
use njin_schedule::Phase;

const WALL: [u8; 3] = [100, 50, 0];

/// The top half is `WALL` and the bottom black. A white square is at (24..40, 44..52), and a green
/// one of the screen pass in the top left corner.
fn on_each_backend(config: impl Fn() -> Config, test: impl Fn(&mut Headless)) {
    for backend in [Backend::Native, Backend::Gl] {
        let stage = Module::new("stage", |systems| {
            systems.add(Phase::Render, |ctx| {
                ctx.draw
                    .rect(Rect::new(0.0, 0.0, 64.0, 32.0), Color::rgb8(100, 50, 0));
                ctx.draw
                    .rect(Rect::new(24.0, 44.0, 16.0, 8.0), Color::WHITE);
            });
            systems.add(Phase::PostRender, |ctx| {
                ctx.draw.rect(Rect::new(0.0, 0.0, 2.0, 2.0), Color::GREEN);
            });
        });
        test(
            &mut app(config().backend(backend))
                .register(stage)
                .headless()
                .unwrap(),
        );
    }
}

fn with(game: &mut Headless, effects: PostEffects) -> Image {
    game.context().state.insert(effects);
    game.step().unwrap();
    game.screenshot().unwrap()
}

fn none() -> PostEffects {
    PostEffects::default()
}

#[test]
fn the_grade_and_vignette_change_the_world_each_frame_and_leave_the_screen_pass() {
    on_each_backend(config, |game| {
        for (effects, expected) in [
            (none().brightness(2.0), [200, 100, 0]),
            (none().contrast(0.0), [128, 128, 128]),
            (none().saturation(0.0), [57, 57, 57]),
            (none().tint(Color::rgb(0.5, 1.0, 1.0)), [50, 50, 0]),
            (
                none().brightness(f32::NAN).blur(f32::NAN).bloom(f32::NAN),
                WALL,
            ),
            (none(), WALL),
        ] {
            let picture = with(game, effects);
            assert_near(picture.pixel(32, 16), expected);
            assert_near(picture.pixel(1, 1), [0, 255, 0]);
        }
        let picture = with(game, none().vignette(0.5).vignette_color(Color::BLUE));
        assert_near(picture.pixel(63, 0), [50, 25, 128]);
        assert_near(picture.pixel(32, 30), WALL);
    });
}

#[test]
fn a_blur_spreads_an_edge_evenly_as_far_as_its_reach() {
    on_each_backend(config, |game| {
        let picture = with(game, none().blur(4.0));
        let red = |y| u32::from(picture.pixel(8, y)[0]);
        assert_eq!([red(27), red(36)], [100, 0]);
        assert!(red(29) > red(31) && red(31) > red(32) && red(34) > 0);
        assert!((red(31) + red(32)).abs_diff(100) <= 2);
        assert!(picture.pixel(22, 48)[2] > 0, "it blurs across too");
    });
}

#[test]
fn only_what_is_bright_blooms_and_no_further_than_the_radius() {
    on_each_backend(config, |game| {
        let picture = with(game, none().bloom(1.0).bloom_radius(6.0));
        let around = [(32, 42), (32, 53), (22, 48), (41, 48)].map(|(x, y)| picture.pixel(x, y)[2]);
        assert!(around.iter().all(|&glow| glow > 40), "{around:?}");
        assert!(around[0].abs_diff(around[1]) <= 2 && around[2].abs_diff(around[3]) <= 2);
        assert_near(picture.pixel(12, 48), [0; 3]);
        assert_near(picture.pixel(32, 16), WALL);
    });
}

#[test]
fn a_crt_has_scan_lines_and_black_corners() {
    on_each_backend(
        || config().virtual_size(64, 64),
        |game| {
            let picture = with(game, none().crt(1.0));
            assert_near(picture.pixel(32, 16), WALL);
            assert_near(picture.pixel(32, 17), [70, 35, 0]);
            assert_near(picture.pixel(63, 0), [0; 3]);
        },
    );
}

#[test]
fn a_games_shaders_run_in_order_after_the_grade() {
    on_each_backend(config, |game| {
        let shaders = ["1.0 - pixel.color.rgb", "pixel.color.rgb * 0.2"].map(|color| {
            let code = format!("fn shade(pixel: Pixel) -> vec4f {{ return vec4f({color}, 1.0); }}");
            game.context()
                .assets
                .graphics
                .add_shader("own.wgsl", &code)
                .unwrap()
        });
        let picture = with(game, none().brightness(2.0).shaders(shaders));
        assert_near(picture.pixel(32, 16), [11, 31, 51]);
    });
}

#[test]
fn under_a_virtual_size_the_picture_is_the_same_in_any_window() {
    on_each_backend(
        || config().virtual_size(64, 64),
        |game| {
            let all = || none().bloom(1.0).blur(2.0).vignette(0.5).crt(0.5);
            let small = with(game, all());
            game.resize(160, 128);
            let large = with(game, all());
            for (x, y) in (0..64).flat_map(|y| (0..64).map(move |x| (x, y))) {
                assert_eq!(large.pixel(16 + 2 * x, 2 * y), small.pixel(x, y));
            }
            assert_near(large.pixel(15, 96), [0; 3]);
        },
    );
}

#[test]
fn resizing_keeps_the_glow_and_leaks_no_targets() {
    on_each_backend(config, |game| {
        let bloom = || none().bloom(1.0).bloom_radius(6.0);
        let glow = with(game, bloom()).pixel(32, 53)[2];
        let usage = game.context().assets.graphics.usage();
        assert_eq!(usage.textures, 2);
        for (width, height) in [(1, 1), (300, 70), (97, 201), (128, 128)] {
            game.resize(width, height);
            with(game, bloom());
            assert_eq!(game.context().assets.graphics.usage(), usage);
        }
        assert_near(with(game, bloom()).pixel(32, 53), [glow; 3]);
    });
}

#[test]
fn a_flash_fades_in_real_time_under_the_screen_pass() {
    on_each_backend(config, |game| {
        game.context().time.set_paused(true);
        game.context()
            .state
            .get_mut::<ScreenFlash>()
            .start(Color::BLUE, 0.2);
        for expected in [[0, 0, 255], [50, 25, 128], WALL] {
            play(game, 1, 100);
            let picture = game.screenshot().unwrap();
            assert_near(picture.pixel(63, 16), expected);
            assert_near(picture.pixel(1, 1), [0, 255, 0]);
        }
    });
}

#[test]
fn unused_the_kit_makes_no_texture_shader_or_entity() {
    let mut game = game();
    game.steps(3).unwrap();
    let usage = game.context().assets.graphics.usage();
    assert_eq!(
        (usage.textures, usage.shaders, game.context().world.len()),
        (0, 0, 0)
    );
}
