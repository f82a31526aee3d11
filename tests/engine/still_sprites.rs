//! A large table of sprites that seldom change is drawn just as one that always does.

use crate::support::{RED, config, empty, square};
use njin::ecs::{DetectChangesMut, RegistrySnapshot};
use njin::prelude::*;

const WORLD: Vec2 = vec2(1200.0, 900.0);

#[derive(Component, Clone)]
struct Marked;

struct Scenery {
    game: Headless,
    rng: Rng,
    camera: Entity,
    texture: Texture,
    all: Vec<Entity>,
    saved: Option<(RegistrySnapshot, Vec<Entity>)>,
}

impl Scenery {
    fn new(seed: u64) -> Result<Self> {
        let mut game = empty(config());
        let ctx = game.context();
        ctx.world.register_copy::<Marked>();
        ctx.draw.set_y_sort(0, seed.is_multiple_of(2));
        let mut scenery = Self {
            camera: (ctx.world).spawn((Transform::from(WORLD / 2.0), Camera::default())),
            texture: ctx.assets.add_texture(Image::filled(4, 4, Color::WHITE))?,
            rng: Rng::new(seed),
            all: Vec::new(),
            saved: None,
            game,
        };
        for _ in 0..9000 {
            let place = vec2(scenery.rng.f32(), scenery.rng.f32()) * WORLD;
            scenery.spawn(place);
        }
        Ok(scenery)
    }

    fn spawn(&mut self, place: Vec2) {
        let sprite = Sprite::new(self.texture).tint(Color::hsv(self.rng.f32(), 1.0, 1.0));
        let at = Transform::from(place).rotation(self.rng.f32());
        self.all.push(self.game.context().world.spawn((at, sprite)));
    }

    /// Half of the changes are to a sprite that shows.
    fn change_something(&mut self) -> Result {
        let (ctx, rng) = (self.game.context(), &mut self.rng);
        let world = &mut ctx.world;
        let position = |entity| world.get::<Transform>(entity).unwrap().position;
        let eye = position(self.camera);
        let near = eye + rng.direction() * rng.range(0.0..40.0);
        let first = rng.range(0..self.all.len());
        let shown = (first..self.all.len()).find(|&it| position(self.all[it]).distance(eye) < 24.0);
        let index = shown.filter(|_| rng.chance(0.5)).unwrap_or(first);
        let (entity, other) = (self.all[index], self.all[first / 2]);
        match rng.range(0..14) {
            0 => world.get_mut::<Transform>(entity).unwrap().position = near,
            1 => world.get_mut::<Transform>(entity).unwrap().position += 300.0,
            2 => world.get_mut::<Sprite>(entity).unwrap().visible ^= true,
            3 => world.get_mut::<Transform>(entity).unwrap().scale = vec2(200.0, 0.5),
            4 => _ = world.despawn(self.all.swap_remove(index)),
            5 => self.spawn(near),
            6 => _ = world.insert(entity, Marked),
            // One comes and one goes, so the table keeps its length and its change ticks.
            7 => {
                let marked = world.query_filtered::<Entity, With<Marked>>();
                if let Some(marked) = marked.iter().next() {
                    world.remove::<Marked>(marked);
                    world.insert(entity, Marked);
                }
            }
            8 => world.get_mut::<Transform>(self.camera).unwrap().position = position(other),
            9 => {
                world.get_mut::<Camera>(self.camera).unwrap().zoom =
                    [0.05, 0.5, 1.0, 3.0][first % 4]
            }
            10 => {
                let image = Image::filled(rng.range(1..40), 4, Color::WHITE);
                ctx.assets.graphics.replace_texture(self.texture, image)?;
            }
            11 if rng.chance(0.3) => match self.saved.take() {
                Some((snapshot, all)) => (world.restore(&snapshot)?, self.all = all).0,
                None => self.saved = Some((world.snapshot()?, self.all.clone())),
            },
            12 => {
                for &entity in self.all.iter().skip(first % 97).step_by(97) {
                    let place = eye + rng.direction() * 30.0;
                    world.get_mut::<Transform>(entity).unwrap().position = place;
                }
            }
            _ => world.get_mut::<Transform>(self.camera).unwrap().position += 3.0,
        }
        Ok(())
    }
}

#[test]
fn still_sprites_look_and_count_the_same_under_random_changes() -> Result {
    for seed in [1, 2] {
        let (mut still, mut busy) = (Scenery::new(seed)?, Scenery::new(seed)?);
        for frame in 0..130 {
            for mut at in busy.game.context().world.query::<&mut Transform>() {
                at.set_changed();
            }
            let [still, busy] = [&mut still, &mut busy].map(|it| -> Result<_> {
                if frame > 17 {
                    it.change_something()?;
                }
                it.game.step()?;
                let picture = it.game.screenshot()?;
                let stats = it.game.context().draw.stats();
                Ok((picture, stats.instances, stats.culled))
            });
            let (still, busy) = (still?, busy?);
            assert_eq!((still.1, still.2), (busy.1, busy.2), "frame {frame}");
            assert!(still.0 == busy.0, "frame {frame} of seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn still_sprites_are_not_visited() -> Result {
    let mut game = empty(config());
    let far = || (Transform::at(500.0, 0.0), square(8.0, RED));
    let all = game.context().world.spawn_batch((0..9000).map(|_| far()));
    game.steps(20)?;
    for (is_noted, shown) in [(false, false), (true, true)] {
        let mut at = game.context().world.get_mut::<Transform>(all[7]).unwrap();
        at.bypass_change_detection().position = vec2(20.0, 20.0);
        if is_noted {
            at.set_changed();
        }
        game.step()?;
        assert_eq!(game.screenshot()?.pixel(20, 20) == RED, shown);
    }
    Ok(())
}
