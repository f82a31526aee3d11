//! The colliders of a character's children.

use super::{Stage, boxed, near};
use njin_core::{Transform, Vec2, vec2};
use njin_ecs::{Bundle, ChildOf, Entity};
use njin_physics::{Body, Collider, Platformer, TopDown};

fn attach(stage: &mut Stage, x: f32, y: f32, bundle: impl Bundle) -> Entity {
    stage.add((bundle, Transform::at(x, y), ChildOf(stage.hero)))
}

/// A 16 px walker that is steered at a wall whose face is at x = 100.
fn walker() -> Stage {
    let mut stage = Stage::new(TopDown::new(), Vec2::ZERO, |_| ());
    stage.block(100.0, -100.0, 20.0, 200.0);
    stage.walker().steer(Vec2::X);
    stage
}

#[test]
fn a_solid_descendant_is_part_of_its_shape_while_it_is_there() {
    let mut stage = walker();
    let arm = attach(&mut stage, 10.0, 0.0, ());
    let shield = stage.add((
        Collider::circle(5.0),
        Transform::at(10.0, 0.0),
        ChildOf(arm),
    ));
    stage.ticks(90);
    near(stage.at().x, 75.0);
    stage.game.context().world.despawn(shield);
    stage.ticks(30);
    near(stage.at().x, 92.0);
}

#[test]
fn a_childs_collider_turns_and_is_mirrored_with_it() {
    let turned = Transform::IDENTITY.rotation(std::f32::consts::PI);
    for place in [turned, Transform::IDENTITY.scale(vec2(-1.0, 1.0))] {
        let mut stage = walker();
        attach(&mut stage, -20.0, 0.0, Collider::default());
        stage.game.context().world.insert(stage.hero, place);
        stage.ticks(90);
        near(stage.at().x, 72.0);
    }
}

#[test]
fn a_child_that_is_a_sensor_masked_or_a_body_of_its_own_does_not_hold_it_back() {
    let mut stage = walker();
    attach(&mut stage, 20.0, 0.0, Collider::default().sensor());
    attach(&mut stage, 20.0, 0.0, Collider::default().mask(2));
    attach(
        &mut stage,
        4.0,
        1.0,
        (Collider::default(), Body::kinematic()),
    );
    stage.ticks(90);
    near(stage.at().x, 92.0);
    near(stage.at().y, 0.0);
}

#[test]
fn it_stands_on_a_childs_collider_on_floors_and_one_way_platforms() {
    for floor in ["##", "--"] {
        let hero = (Platformer::new(), boxed());
        let mut stage = Stage::new(hero, vec2(16.0, -50.0), |_| ()).map(&[floor]);
        attach(&mut stage, 0.0, 10.0, Collider::rect(vec2(4.0, 20.0)));
        stage.ticks(60);
        near(stage.at().y, -20.0);
        assert!(stage.hero().is_grounded());
    }
}

#[test]
fn a_childs_collider_pushes_crates_and_blocks_others_if_the_character_is_solid() {
    let mut stage = walker();
    attach(&mut stage, 0.0, 30.0, Collider::default());
    let body = Body::dynamic().gravity_scale(0.0).lock_rotation();
    let cargo = stage.add((body, Collider::default(), Transform::at(30.0, 30.0)));
    stage.walker().solid = true;
    let mut other = TopDown::new();
    other.steer(Vec2::X);
    let other = stage.add((other, Transform::at(-40.0, 30.0)));
    stage.ticks(240);
    for (entity, x) in [(cargo, 92.0), (stage.hero, 76.0), (other, 60.0)] {
        let at = stage.place_of(entity);
        assert!((at.x - x).abs() < 1.0, "{at} is not at {x}");
    }
}
