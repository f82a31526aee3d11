//! Where gizmos land, and how long they last.

use crate::support::{BLACK, GREEN, RED, bounds, color, config, empty, ms, start};
use njin::{
    debug::{Gizmos, overlay_is_shown},
    prelude::*,
};

fn gizmos(ctx: &mut Context) -> &mut Gizmos {
    ctx.state.get_mut()
}

/// Its 2 px lines cover `BOX`, seen with no camera.
fn outline(ctx: &mut Context) {
    gizmos(ctx).rect(Rect::new(10.0, 10.0, 20.0, 10.0), color(RED));
}
const BOX: Option<[u32; 4]> = Some([9, 9, 22, 12]);

fn drawn(game: &mut Headless, make: impl FnOnce(&mut Gizmos)) -> Image {
    make(gizmos(game.context()));
    game.step().and_then(|()| game.screenshot()).unwrap()
}

#[test]
fn a_gizmo_from_any_phase_is_in_that_frame_and_not_the_next() -> Result {
    for phase in Phase::ALL.into_iter().filter(|it| *it != Phase::Shutdown) {
        let mut game = start(config(), move |systems| {
            systems
                .add(phase, outline)
                .run_if(|ctx| ctx.time.frame() < 2);
        });
        game.step()?;
        assert_eq!(bounds(&mut game, RED), BOX, "{phase}");
        game.step()?;
        assert_eq!(bounds(&mut game, RED), None, "{phase}");
    }
    Ok(())
}

#[test]
fn the_last_ticks_gizmos_stay_through_frames_with_no_tick() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::FixedUpdate, |ctx| {
            let x = 10.0 * ctx.time.tick() as f32;
            gizmos(ctx).rect(Rect::new(x, 10.0, 4.0, 4.0), color(RED));
        });
    });
    for length in [50, 4, 4] {
        game.step_by(ms(length))?;
        assert_eq!(bounds(&mut game, RED), Some([29, 9, 6, 6]));
    }
    game.context().time.set_paused(true);
    game.steps(5)?;
    assert_eq!(bounds(&mut game, RED), Some([29, 9, 6, 6]));
    Ok(())
}

#[test]
fn world_gizmos_follow_the_camera_with_even_lines_and_screen_ones_do_not() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, |ctx| {
            let gizmos = ctx.state.get_mut::<Gizmos>();
            for at in ctx.world.query::<&Transform>() {
                gizmos.rect(Rect::at(at.position, vec2(4.0, 2.0)), color(RED));
            }
            let corner = Rect::new(4.0, 4.0, 8.0, 8.0);
            gizmos.rect(corner, color(GREEN)).on_screen().width(4.0);
        });
    });
    let camera = (Transform::at(500.0, 500.0), Camera::default().zoom(4.0));
    game.context().world.spawn(camera);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([31, 23, 18, 10]));
    assert_eq!(bounds(&mut game, GREEN), Some([2, 2, 12, 12]));
    Ok(())
}

#[test]
fn gizmos_are_sharp_under_a_virtual_size_and_keep_off_the_bars() {
    let mut game = empty(config().size(100, 60).virtual_size(20, 15));
    drawn(&mut game, |gizmos| {
        gizmos.line(vec2(-50.0, 5.0), vec2(10.0, 5.0), color(RED));
    });
    // Enlarged four times, behind a bar of 10 px.
    let [left, top, width, height] = bounds(&mut game, RED).unwrap();
    assert_eq!([left, top, height], [10, 19, 2]);
    assert!((40..=41).contains(&width));
}

#[test]
fn gizmos_follow_a_design_size_and_keep_their_width() {
    let mut game = empty(config().size(100, 50).design_size(20, 20));
    drawn(&mut game, |gizmos| {
        gizmos.line(vec2(-50.0, 8.0), vec2(10.0, 8.0), color(RED));
    });
    let [left, top, width, height] = bounds(&mut game, RED).unwrap();
    assert_eq!([left, top, height], [25, 19, 2]);
    assert!((25..=26).contains(&width));
}

#[test]
fn each_camera_of_a_split_screen_shows_them() {
    let mut game = empty(config());
    for left in [0.0, 0.5] {
        let half = Camera::default().viewport(Rect::new(left, 0.0, 0.5, 1.0));
        game.context().world.spawn(half);
    }
    let image = drawn(&mut game, |gizmos| {
        gizmos.line(vec2(0.0, -9.0), vec2(0.0, 9.0), color(RED));
    });
    assert_eq!([16, 32, 48].map(|x| image.pixel(x, 24)), [RED, BLACK, RED]);
}

#[test]
fn each_shape_is_an_outline_where_it_was_asked_for() {
    let (mut game, red) = (empty(config()), color(RED));
    let corners = [vec2(10.0, 10.0), vec2(40.0, 10.0), vec2(40.0, 40.0)];
    let mut check = |make: &dyn Fn(&mut Gizmos), lit: &[(u32, u32)], dark: (u32, u32)| {
        let image = drawn(&mut game, make);
        for &(x, y) in lit {
            assert!(image.pixel(x, y)[0] > 150, "{x} {y}");
        }
        assert_eq!(image.pixel(dark.0, dark.1), BLACK);
    };
    let [a, b, _] = corners;
    check(&|it| _ = it.polygon(corners, red), &[(25, 25)], (35, 20));
    check(&|it| _ = it.polyline(corners, red), &[(40, 25)], (25, 25));
    check(&|it| _ = it.circle(b, 8.0, red), &[(47, 10)], (40, 10));
    check(&|it| _ = it.cross(a, red), &[(13, 13), (6, 13)], (14, 10));
    check(&|it| _ = it.arrow(a, b, red), &[(33, 6), (33, 13)], (16, 6));
}

#[test]
fn a_label_is_centred_on_its_point() {
    let image = drawn(&mut empty(config()), |gizmos| {
        gizmos.label(format_args!("H{}H", 'H'), vec2(32.0, 24.0), color(RED));
    });
    let inked = |x: &u32| (0..48).any(|y| image.pixel(*x, y)[0] > 100);
    let columns: Vec<_> = (0..64).filter(inked).collect();
    let (left, right) = (columns[0], columns[columns.len() - 1] + 1);
    assert!(right - left > 20 && (left + right).abs_diff(64) <= 2);
}

#[test]
fn nonsense_draws_nothing() {
    let image = drawn(&mut empty(config()), |gizmos| {
        gizmos.polygon([], Color::RED);
        gizmos.arrow(Vec2::NAN, Vec2::INFINITY, Color::RED);
        gizmos.circle(Vec2::ONE, f32::NAN, Color::RED);
        gizmos.label("lost", Vec2::NAN, Color::RED);
    });
    assert_eq!(super::left_edge(&image), None);
}

#[test]
fn they_can_be_hidden_or_tied_to_the_overlay() -> Result {
    let mut game = start(config().size(400, 100), |systems| {
        let collider = |ctx: &mut Context| {
            gizmos(ctx).rect(Rect::new(50.0, 10.0, 8.0, 8.0), color(RED));
        };
        systems
            .add(Phase::PostRender, collider)
            .run_if(overlay_is_shown);
    });
    game.step()?;
    assert_eq!(bounds(&mut game, RED), None);
    super::tap(&mut game, Key::F12)?;
    assert_eq!(bounds(&mut game, RED), Some([49, 9, 10, 10]));
    gizmos(game.context()).set_shown(false);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), None);
    Ok(())
}
