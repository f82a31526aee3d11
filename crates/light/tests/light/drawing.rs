use super::*;
use njin_builtin::Hidden;
use njin_render::{Blend, Filter, Scaling, Space, Vertex};
use njin_schedule::Phase;

const RED: [u8; 3] = [255, 0, 0];

fn red() -> Sprite {
    Sprite::solid(vec2(8.0, 8.0), Color::RED)
}

fn dark_with(draw: fn(&mut Context)) -> Headless {
    let module = Module::new("draw", move |systems| _ = systems.add(Phase::Render, draw));
    let mut game = app(config()).register(module).headless().unwrap();
    game.context().state.insert(Ambient::new(Color::BLACK));
    game
}

#[test]
fn without_lights_the_picture_and_its_cost_are_those_of_a_game_without_the_kit() {
    let plain = App::new(config()).register_all(njin_builtin::modules());
    let [with, without] = [app(config()), plain].map(|app| {
        let mut game = app.headless().unwrap();
        spawn(&mut game, (20.0, 20.0), (red(), Occluder::circle(5.0)));
        (look(&mut game), game.context().draw.stats())
    });
    assert!(with == without);
}

#[test]
fn lights_add_up_past_one_and_take_away_below_zero() {
    let mut game = app(config().background(Color::rgb8(40, 40, 40)))
        .headless()
        .unwrap();
    spawn(
        &mut game,
        (10.0, 10.0),
        even(9.0).color(Color::RED).intensity(3.0),
    );
    spawn(
        &mut game,
        (14.0, 10.0),
        even(9.0).color(Color::BLUE.alpha(0.5)),
    );
    spawn(&mut game, (40.0, 40.0), even(9.0).intensity(-5.0));
    let expected = [
        ((3, 10), [160, 40, 40]),
        ((12, 10), [160, 40, 60]),
        ((40, 40), DARK),
        ((60, 4), [40; 3]),
    ];
    assert_shows(&look(&mut game), &expected);
}

#[test]
fn emissive_and_additive_drawings_unlit_layers_and_the_hud_stay_bright() {
    let mut game = dark_with(|ctx| {
        let square = |x: f32| Rect::new(x, 20.0, 8.0, 8.0);
        ctx.draw.rect(square(0.0), Color::RED);
        ctx.draw
            .rect(square(8.0), Color::RED)
            .radius(1.0)
            .emissive();
        ctx.draw.rect(square(16.0), Color::RED).space(Space::Screen);
        ctx.draw.sprite(red().emissive(true), vec2(28.0, 24.0));
        let batch = ctx
            .assets
            .graphics
            .add_batch([(Transform::IDENTITY, red())]);
        ctx.draw.batch(batch, vec2(36.0, 24.0));
        ctx.draw.batch(batch, vec2(44.0, 24.0)).emissive();
        let triangle = |x: f32| {
            [vec2(x, 40.0), vec2(x + 16.0, 40.0), vec2(x, 56.0)].map(|position| Vertex {
                position,
                uv: Vec2::ZERO,
                color: Color::RED,
            })
        };
        ctx.draw.mesh(Texture::WHITE, &triangle(0.0), &[0, 1, 2]);
        ctx.draw
            .mesh(Texture::WHITE, &triangle(16.0), &[0, 1, 2])
            .emissive();
    });
    let ctx = game.context();
    ctx.state.insert(Ambient::new(Color::BLACK).unlit(-5..=-3));
    let code = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }";
    let shaded = red().shader(ctx.assets.graphics.add_shader("same", code).unwrap());
    let sprites = [
        (red(), DARK),
        (red().emissive(true), RED),
        (red().blend(Blend::Additive), RED),
        (red().layer(-4), RED),
        (red().layer(-6), DARK),
        (shaded, DARK),
        (shaded.emissive(true), RED),
    ];
    for (x, (sprite, _)) in (4..).step_by(8).zip(sprites) {
        spawn(&mut game, (x as f32, 4.0), sprite);
    }
    let picture = look(&mut game);
    let rows = [
        (4, &sprites.map(|it| it.1)[..]),
        (24, &[DARK, RED, RED, RED, DARK, RED]),
    ];
    for (y, colors) in rows {
        for (x, color) in (4..).step_by(8).zip(colors) {
            assert_shows(&picture, &[((x, y), *color)]);
        }
    }
    assert_shows(&picture, &[((2, 42), DARK), ((18, 42), RED)]);
}

#[test]
fn what_is_under_a_translucent_emissive_sprite_stays_dark_and_a_stain_darkens_once() {
    let mut game = dark(config());
    (game.context().state).insert(Ambient::new(Color::WHITE).intensity(0.5));
    spawn(
        &mut game,
        (4.0, 4.0),
        red().tint(Color::RED.alpha(0.5)).emissive(true),
    );
    spawn(
        &mut game,
        (20.0, 4.0),
        red().tint(Color::GRAY).blend(Blend::Multiply),
    );
    spawn(
        &mut game,
        (36.0, 4.0),
        red().tint(Color::GRAY).blend(Blend::Overlay),
    );
    let expected = [
        ((4, 4), [178, 50, 50]),
        ((20, 4), [50; 3]),
        ((36, 4), [100; 3]),
    ];
    assert_shows(&look(&mut game), &expected);
}

#[test]
fn what_was_added_to_a_render_target_shows_in_the_light() {
    let mut game = dark(config().background(Color::BLACK));
    let graphics = &game.context().assets.graphics;
    let target = graphics.add_target(8, 8, TextureOptions::new()).unwrap();
    spawn(&mut game, (8.0, 8.0), (Sprite::new(target), even(9.0)));
    game.step().unwrap();
    let (draw, spark) = (&mut game.context().draw, red().blend(Blend::Additive));
    draw.sprite(spark, vec2(4.0, 4.0))
        .space(Space::Target(target));
    assert_shows(&game.screenshot().unwrap(), &[((8, 8), RED)]);
}

#[test]
fn hidden_and_disabled_lights_and_hidden_occluders_do_nothing() {
    let mut game = dark(config());
    let parent = spawn(&mut game, (0.0, 0.0), Hidden);
    spawn(
        &mut game,
        (8.0, 50.0),
        (even(9.0), njin_ecs::ChildOf(parent)),
    );
    spawn(&mut game, (50.0, 50.0), even(9.0).enabled(false));
    spawn(&mut game, (8.0, 8.0), even(20.0));
    spawn(&mut game, (14.0, 8.0), (Occluder::circle(3.0), Hidden));
    let expected = [((8, 50), DARK), ((50, 50), DARK), ((24, 8), LIT)];
    assert_shows(&look(&mut game), &expected);
    let levels = expected.map(|((x, y), _)| game.context().light_at(vec2(x as f32, y as f32)));
    assert_eq!(levels, [0.0, 0.0, 1.0]);
}

#[test]
fn each_camera_and_target_shows_its_own_light() {
    let mut game = dark(config());
    let graphics = &game.context().assets.graphics;
    let target = graphics.add_target(16, 80, TextureOptions::new()).unwrap();
    let part = |x, y| {
        Camera::default()
            .viewport(Rect::new(x, y, 0.5, 0.5))
            .layers(0..=0)
    };
    for (x, color) in [
        (0.0, Color::RED),
        (500.0, Color::BLUE),
        (900.0, Color::GREEN),
    ] {
        spawn(&mut game, (x, 0.0), even(6.0).color(color));
    }
    spawn(&mut game, (0.0, 0.0), part(0.0, 0.0));
    spawn(
        &mut game,
        (500.0, 0.0),
        part(0.5, 0.0).zoom(2.0).background(Color::WHITE),
    );
    spawn(&mut game, (0.0, 0.0), part(0.0, 0.5).lit(false));
    spawn(
        &mut game,
        (900.0, 0.0),
        Camera::default().target(target).background(Color::WHITE),
    );
    spawn(
        &mut game,
        (-900.0, 0.0),
        (part(0.5, 0.5), Sprite::new(target).emissive(true)),
    );
    let expected = [
        ((16, 16), [200, 0, 0]),
        ((26, 16), DARK),
        ((58, 16), [0, 0, 255]),
        ((62, 16), DARK),
        ((2, 34), LIT),
        ((48, 48), [0, 255, 0]),
        ((48, 58), DARK),
    ];
    assert_shows(&look(&mut game), &expected);
}

#[test]
fn light_and_shadow_are_in_the_same_place_under_every_scaling() {
    let sized =
        [Config::design_size, Config::virtual_size].map(|set| set(config().size(250, 170), 64, 64));
    for scaling in [Scaling::Whole, Scaling::Fit, Scaling::Expand] {
        for config in sized.clone() {
            let mut game = dark(config.scaling(scaling));
            spawn(&mut game, (16.0, 32.0), even(30.0));
            spawn(&mut game, (28.0, 32.0), Occluder::rect(vec2(4.0, 8.0)));
            spawn(&mut game, (16.0, 5.0), red());
            let (picture, screen) = (look(&mut game), game.context().draw.screen());
            let scale = screen.picture().height / screen.size().y;
            let pixel = |x, y| {
                (screen.picture().min() + vec2(x, y) * scale)
                    .as_uvec2()
                    .into()
            };
            let expected = [
                (40.5, 32.5, DARK),
                (40.5, 44.5, LIT),
                (16.5, 3.5, RED),
                (16.5, 1.5, DARK),
            ];
            assert_shows(
                &picture,
                &expected.map(|(x, y, color)| (pixel(x, y), color)),
            );
        }
    }
}

#[test]
fn a_dark_gradient_has_no_steps_unless_the_light_has_bands() {
    let column_means = |bands: u8| {
        let mut game = dark(config().size(256, 64).background(Color::WHITE));
        // So far off that each column is at nearly one distance from it.
        let light = Light::point(4256.0)
            .falloff(1.0)
            .intensity(0.1)
            .bands(bands);
        spawn(&mut game, (-4000.0, 32.0), light);
        let picture = look(&mut game);
        let sum = |x| {
            (0..64)
                .map(|y| f32::from(picture.pixel(x, y)[0]))
                .sum::<f32>()
        };
        (0..256).map(|x| sum(x) / 64.0).collect::<Vec<_>>()
    };
    // It falls by three levels in all, so rounding alone would be off by up to a half.
    for (x, mean) in column_means(0).into_iter().enumerate() {
        let exact = 25.5 * (1.0 - math::powi((4000.5 + x as f32) / 4256.0, 2));
        assert!(
            (mean - exact).abs() < 0.12,
            "column {x} is {mean}, not {exact}"
        );
    }
    let mut banded = column_means(25);
    banded.dedup();
    assert_eq!(banded, [3.0, 2.0, 1.0]);
}

#[test]
fn a_lights_picture_may_be_smooth_large_or_removed() {
    let mut game = dark(config());
    let graphics = game.context().assets.graphics.clone();
    let add = |side, filter| {
        let image = Image::filled(side, side, Color::RED.alpha(0.5));
        graphics.add_texture(image, TextureOptions::new().filter(filter))
    };
    let textures = [
        add(2, Filter::Linear),
        add(1100, Filter::Nearest),
        add(2, Filter::Nearest),
    ];
    let textures = textures.map(Result::unwrap);
    for (x, texture) in [10.0, 30.0, 50.0].into_iter().zip(textures) {
        spawn(&mut game, (x, 10.0), Light::textured(texture, 8.0));
    }
    graphics.remove_texture(textures[2]);
    let half = [100, 0, 0];
    let expected = [
        ((2, 2), half),
        ((37, 17), half),
        ((20, 10), DARK),
        ((50, 10), DARK),
    ];
    assert_shows(&look(&mut game), &expected);
}

#[test]
fn a_steady_frame_allocates_nothing_and_needs_no_gpu() {
    let mut game = dark(config());
    let scene = scenes::Scene::random(3, game.context()).unwrap();
    scene.spawn(game.context());
    spawn(&mut game, (0.0, 0.0), LightSensor::new());
    game.steps(5).unwrap();
    let counted = allocation_counter::measure(|| game.steps(5).unwrap());
    assert_eq!(counted.count_total, 0);
    assert!(!game.context().draw.has_pending_target_draws());
}
