//! What ends up on top, and in which space.

use crate::support::{BLACK, BLUE, GREEN, RED, bounds, color, config, empty, square, start};
use njin::prelude::*;

#[derive(Component)]
struct Marked;

const ALL: Rect = Rect::new(0.0, 0.0, 64.0, 48.0);

fn add(game: &mut Headless, y: f32, sprite: Sprite) -> Entity {
    game.context().world.spawn((Transform::at(20.0, y), sprite))
}

/// Runs a frame and returns the pixel where the sprites overlap.
fn top(game: &mut Headless) -> [u8; 4] {
    game.step().unwrap();
    game.screenshot().unwrap().pixel(20, 20)
}

#[test]
fn order_is_layer_then_y_on_a_sorted_layer_then_age() {
    let mut game = empty(config());
    add(&mut game, 22.0, square(10.0, RED));
    add(&mut game, 18.0, square(10.0, GREEN));
    add(&mut game, 24.0, square(10.0, BLUE).layer(-1));
    assert_eq!(top(&mut game), GREEN);
    game.context().draw.set_y_sort(0, true);
    assert_eq!(top(&mut game), RED);
    add(&mut game, 22.0, square(10.0, BLUE));
    assert_eq!(top(&mut game), BLUE);
}

#[test]
fn adding_a_component_or_despawning_a_bystander_never_changes_the_order() -> Result {
    let mut game = empty(config());
    let bystander = add(&mut game, 40.0, square(2.0, BLUE));
    let old = add(&mut game, 20.0, square(10.0, RED));
    let young = add(&mut game, 20.0, square(10.0, GREEN));
    game.context().world.despawn(bystander);
    assert_eq!(top(&mut game), GREEN);
    game.context().world.insert(old, Marked);
    assert_eq!(top(&mut game), GREEN);
    game.context().world.insert(old, Interpolated::new());
    assert_eq!(top(&mut game), GREEN);
    let parent = game.context().world.spawn(Transform::IDENTITY);
    game.context().world.set_parent(old, parent)?;
    assert_eq!(top(&mut game), GREEN);

    add(&mut game, 20.0, square(10.0, BLUE));
    game.context().world.insert(young, Marked);
    assert_eq!(top(&mut game), BLUE);
    Ok(())
}

#[test]
fn draw_calls_follow_the_sprites_of_their_layer_in_call_order() {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PreUpdate, |ctx| _ = ctx.draw.rect(ALL, color(GREEN)));
        systems.add(Phase::PreRender, |ctx| {
            ctx.draw.rect(Rect::new(20.0, 20.0, 2.0, 2.0), color(BLUE));
        });
    });
    add(&mut game, 20.0, square(10.0, RED));
    assert_eq!(top(&mut game), BLUE);
    assert_eq!(bounds(&mut game, RED), None);
    add(&mut game, 20.0, square(4.0, RED).layer(1));
    assert_eq!(top(&mut game), RED);
    assert_eq!(bounds(&mut game, RED), Some([18, 18, 4, 4]));
}

#[test]
fn every_phase_but_post_render_draws_through_the_camera() -> Result {
    for (phase, expected) in [
        (Phase::FixedUpdate, [12, 14, 8, 4]),
        (Phase::Update, [12, 14, 8, 4]),
        (Phase::PreRender, [12, 14, 8, 4]),
        (Phase::Render, [12, 14, 8, 4]),
        (Phase::PostRender, [2, 4, 4, 2]),
    ] {
        let mut game = start(config(), move |systems| {
            systems.add(phase, |ctx| {
                ctx.draw.rect(Rect::new(2.0, 4.0, 4.0, 2.0), color(RED));
            });
        });
        let camera = (Transform::at(12.0, 9.0), Camera::default().zoom(2.0));
        game.context().world.spawn(camera);
        // The second frame starts where the first one left screen space.
        game.steps(2)?;
        assert_eq!(bounds(&mut game, RED), Some(expected), "{phase}");
    }
    Ok(())
}

#[test]
fn screen_space_lies_above_every_layer_of_the_world() {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PostRender, |ctx| {
            ctx.draw.rect(ALL, color(GREEN)).layer(i16::MIN);
        });
    });
    add(&mut game, 20.0, square(10.0, RED).layer(i16::MAX));
    assert_eq!(top(&mut game), GREEN);
}

#[test]
fn a_drawing_lasts_one_frame_and_startups_belongs_to_the_first() {
    let mut game = start(config().background(color(BLUE)), |systems| {
        systems.add(Phase::Startup, |ctx| _ = ctx.draw.rect(ALL, color(RED)));
    });
    assert_eq!([top(&mut game), top(&mut game)], [RED, BLUE]);
}

#[test]
fn children_are_drawn_where_this_frames_events_left_their_parent() -> Result {
    let mut game = start(config(), |systems| {
        systems.on_event(|ctx: &mut Context, &parent: &Entity| {
            let turned = Transform::at(30.0, 10.0).rotation(std::f32::consts::FRAC_PI_2);
            ctx.later.insert(parent, turned.scale(Vec2::splat(2.0)));
        });
    });
    let ctx = game.context();
    let parent = ctx.world.spawn(Transform::IDENTITY);
    let child = ctx.world.spawn((Transform::at(5.0, 0.0), ChildOf(parent)));
    let grandchild = ctx
        .world
        .spawn((Transform::at(3.0, 4.0), square(2.0, RED), ChildOf(child)));
    ctx.events.enqueue(parent);
    game.step()?;
    // (8, 4), doubled and turned a quarter clockwise, is (-8, 16).
    assert_eq!(bounds(&mut game, RED), Some([20, 24, 4, 4]));

    game.context().later.remove::<ChildOf>(grandchild);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([2, 3, 2, 2]));
    Ok(())
}

#[test]
fn a_child_spawned_in_pre_render_is_drawn_beside_its_parent() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::PreRender, |ctx| {
            let parent = ctx.world.spawn(Transform::at(30.0, 20.0));
            ctx.world
                .spawn((Transform::at(4.0, 4.0), square(2.0, RED), ChildOf(parent)));
        });
    });
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([33, 23, 2, 2]));
    Ok(())
}

#[test]
fn a_virtual_size_scales_by_whole_numbers_between_black_bars() -> Result {
    let mut game = empty(config().virtual_size(20, 10).background(color(BLUE)));
    game.context()
        .world
        .spawn((Transform::at(1.0, 1.0), square(2.0, RED)));
    game.step()?;
    assert_eq!(bounds(&mut game, BLUE), Some([2, 9, 60, 30]));
    assert_eq!(bounds(&mut game, RED), Some([2, 9, 6, 6]));
    assert_eq!(game.screenshot()?.pixel(1, 20), BLACK);
    Ok(())
}
