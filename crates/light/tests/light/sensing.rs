use super::scenes::{FLOOR, SIZE, Scene};
use super::*;
use njin_builtin::tween::Tweens;

#[test]
fn the_cpu_agrees_with_the_reference() {
    for seed in 20..32 {
        let mut game = dark(config());
        let ctx = game.context();
        let scene = Scene::random(seed, ctx).unwrap();
        scene.spawn(ctx);
        let outcome = reference::check(&scene, SIZE, |(x, y), point| {
            let shown = |light: f32| (light * f32::from(FLOOR)).round() as u8;
            ((x + 5 * y) % 13 == 0).then(|| ctx.light_color_at(point).to_array().map(shown))
        });
        outcome.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

#[test]
fn sensors_read_what_light_at_gives() {
    let mut game = dark(config());
    let scene = Scene::random(5, game.context()).unwrap();
    scene.spawn(game.context());
    let places: Vec<_> = (-8..8).map(|step| vec2(8.0, 5.0) * step as f32).collect();
    let sensors = places
        .iter()
        .map(|&at| (Transform::from(at), LightSensor::new()));
    let sensors = game.context().world.spawn_batch(sensors);
    spawn(&mut game, (-1e12, -1e12), LightSensor::new());
    game.step().unwrap();
    let ctx = game.context();
    let read = |sensor| ctx.world.get::<LightSensor>(sensor).unwrap().level();
    let levels: Vec<_> = sensors.into_iter().map(read).collect();
    assert!(levels.iter().any(|level| *level > 0.2));
    assert!(places.into_iter().map(|at| ctx.light_at(at)).eq(levels));
}

#[test]
fn a_tweened_light_is_rewound_with_what_it_shone_on() {
    let mut game = dark(config());
    let light = spawn(&mut game, (0.0, 0.0), even(50.0));
    let sensor = spawn(&mut game, (10.0, 0.0), LightSensor::new());
    let tweens = game.context().state.get_mut::<Tweens>();
    tweens
        .on_ticks()
        .field_to(light, Light::INTENSITY, 3.0, 1.0);
    game.steps(15).unwrap();
    let before = game.snapshot().unwrap();
    let play = |game: &mut Headless| {
        game.steps(15).unwrap();
        let level = game
            .context()
            .world
            .get::<LightSensor>(sensor)
            .unwrap()
            .level();
        (level, game.checksum())
    };
    let first = play(&mut game);
    assert!((first.0 - 2.0).abs() < 1e-4, "{first:?}");
    spawn(&mut game, (5.0, 0.0), Occluder::circle(2.0));
    game.context().state.insert(Ambient::new(Color::RED));
    game.step().unwrap();
    game.restore(&before).unwrap();
    assert_eq!(play(&mut game), first);
}
