use crate::*;
use njin_core::{Transform, vec2};
use njin_ecs::{Entity, Persistent};
use njin_fx::{Emitter, PostEffects};
use njin_schedule::Phase;

fn emitter(game: &mut Headless, effect: ParticleEffect) -> Entity {
    game.context().world.spawn(Emitter::new(effect))
}

#[test]
fn a_burst_works_inside_a_query_loop_and_ends_with_its_lifetime() {
    let mut game = game();
    let ctx = game.context();
    ctx.world.spawn_batch([Transform::IDENTITY; 3]);
    for at in ctx.world.query::<&Transform>() {
        ctx.state
            .get_mut::<Particles>()
            .burst(still().lifetime(0.25), at.position);
    }
    play(&mut game, 3, 100);
    assert_eq!((live(&mut game), game.context().world.len()), (30, 3));
    play(&mut game, 1, 100);
    assert_eq!(live(&mut game), 0);
}

#[test]
fn time_spent_not_emitting_leaves_no_debt_at_any_frame_rate() {
    for frame in [2, 10, 50, 100] {
        let mut game = game();
        let source = emitter(&mut game, still().rate(0.0));
        play(&mut game, 50, 200);
        let mut emitter = game.context().world.get_mut::<Emitter>(source).unwrap();
        emitter.set_effect(still().rate(100.0));
        play(&mut game, 100 / frame as u32, frame);
        assert!((9..=10).contains(&live(&mut game)), "at {frame} ms");
    }
}

#[test]
fn intensity_scales_the_rate_and_a_stopped_emitter_still_bursts() {
    let mut game = game();
    let source = game
        .context()
        .world
        .spawn(Emitter::new(still().rate(16.0)).intensity(0.5));
    play(&mut game, 4, 250);
    assert_eq!(live(&mut game), 8);
    let mut emitter = game.context().world.get_mut::<Emitter>(source).unwrap();
    emitter.emitting = false;
    emitter.burst();
    play(&mut game, 4, 250);
    assert_eq!(live(&mut game), 18);
}

#[test]
fn world_particles_outlive_their_emitter_and_local_ones_do_not() {
    for (local, left) in [(false, 8), (true, 0)] {
        let mut game = game();
        let source = emitter(&mut game, still().rate(32.0).local(local));
        play(&mut game, 1, 250);
        game.context().world.despawn(source);
        play(&mut game, 2, 250);
        assert_eq!(live(&mut game), left);
    }
}

#[test]
fn an_emitter_despawned_in_the_frame_of_its_spawning_makes_nothing() {
    let flicker = Module::new("flicker", |systems| {
        systems.add(Phase::Update, |ctx| {
            let source = ctx.later.spawn(Emitter::new(still().rate(1000.0)));
            ctx.later.despawn(source);
        });
    });
    let mut game = app(config()).register(flicker).headless().unwrap();
    game.steps(5).unwrap();
    assert_eq!(live(&mut game), 0);
}

#[test]
fn a_copy_of_a_running_emitter_emits_for_itself() {
    let mut game = game();
    let source = emitter(&mut game, still().rate(8.0));
    play(&mut game, 1, 250);
    let copy = *game.context().world.get::<Emitter>(source).unwrap();
    game.context().world.spawn(copy);
    play(&mut game, 2, 250);
    assert_eq!(live(&mut game), 6 + 4);
}

#[test]
fn particles_end_with_their_scene_unless_their_emitter_is_persistent() {
    let mut game = game();
    burst(&mut game, still(), Vec2::ZERO);
    emitter(&mut game, still());
    let mut lasting = Emitter::new(still().count(3)).emitting(false);
    lasting.burst();
    game.context().world.spawn((lasting, Persistent));
    play(&mut game, 1, 250);
    assert_eq!(live(&mut game), 10 + 5 + 3);
    burst(&mut game, still(), Vec2::ZERO);
    game.context().scenes.restart();
    play(&mut game, 1, 250);
    assert_eq!(live(&mut game), 3);
}

#[test]
fn a_pushed_scene_stops_game_time_particles_and_takes_only_its_own() {
    let mut game = game();
    burst(&mut game, still().lifetime(0.5), Vec2::ZERO);
    burst(
        &mut game,
        still().lifetime(0.5).count(1).real_time(true),
        Vec2::ZERO,
    );
    play(&mut game, 1, 100);
    game.context().scenes.push("b");
    play(&mut game, 10, 100);
    burst(&mut game, still().count(4), Vec2::ZERO);
    play(&mut game, 1, 100);
    assert_eq!(live(&mut game), 14);
    game.context().scenes.pop();
    play(&mut game, 1, 100);
    assert_eq!(live(&mut game), 10);
}

#[test]
fn particles_leave_the_games_random_numbers_alone() {
    let mut game = game();
    let before = game.context().rng.state();
    emitter(&mut game, ParticleEffect::fire());
    burst(&mut game, ParticleEffect::explosion(), Vec2::ZERO);
    game.steps(10).unwrap();
    assert!(live(&mut game) > 36);
    assert_eq!(game.context().rng.state(), before);
}

#[test]
fn counts_stop_at_the_effects_limit_and_at_the_shared_one() {
    let mut game = game();
    burst(&mut game, still().count(u32::MAX).limit(70), Vec2::ZERO);
    game.step().unwrap();
    assert_eq!(live(&mut game), 70);
    game.context().state.get_mut::<Particles>().set_limit(100);
    emitter(&mut game, still().rate(f32::MAX).limit(u32::MAX));
    game.steps(3).unwrap();
    assert_eq!(live(&mut game), 100);
    game.context().state.get_mut::<Particles>().clear();
    assert_eq!(live(&mut game), 0);
}

#[test]
fn an_effect_with_a_senseless_number_makes_nothing() {
    let mut game = game();
    for effect in [
        still().speed(f32::NAN),
        still().lifetime(2.0..1.0),
        still().drag(-1.0),
    ] {
        burst(&mut game, effect, Vec2::ZERO);
        emitter(&mut game, effect);
    }
    play(&mut game, 2, 250);
    assert_eq!(live(&mut game), 0);
}

#[test]
fn a_steady_frame_with_bursts_and_post_effects_allocates_nothing() {
    let mut game = game();
    emitter(&mut game, ParticleEffect::fire().lifetime(0.4));
    *game.context().state.get_mut() = PostEffects::default().bloom(1.0).blur(2.0).crt(1.0);
    let mut play = |frames| {
        for _ in 0..frames {
            burst(&mut game, still().lifetime(0.2), vec2(9.0, 9.0));
            game.step().unwrap();
        }
    };
    play(60);
    assert_eq!(allocation_counter::measure(|| play(60)).count_total, 0);
}
