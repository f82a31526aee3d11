//! The character controllers.

mod children;
mod platformer;
mod terrain;
mod top_down;

use njin_app::{App, Config, Context, Headless, Module, Systems};
use njin_core::{Transform, Vec2, ivec2, vec2};
use njin_ecs::{Entity, Mut, Solid, SolidGrid};
use njin_physics::{Collider, Platformer, TopDown};
use std::{cell::RefCell, rc::Rc};

const TICK: f32 = 1.0 / 60.0;

/// Cells of 16 pixels: `#` is full, `-` one-way, `/` and `\` slopes, and `a` then `b` a gentle one.
pub(crate) fn grid(rows: &[&str]) -> SolidGrid {
    let mut grid = SolidGrid::new(Vec2::splat(16.0));
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let solid = match letter {
                '#' => Solid::Full,
                '-' => Solid::OneWay,
                '/' => Solid::slope(0.0, 1.0),
                '\\' => Solid::slope(1.0, 0.0),
                'a' => Solid::slope(0.0, 0.5),
                'b' => Solid::slope(0.5, 1.0),
                _ => Solid::Empty,
            };
            grid.set(ivec2(x, y), solid);
        }
    }
    grid
}

/// Each is 12 wide, and has its entity at its lowest point.
fn shapes() -> [Collider; 3] {
    [
        boxed(),
        Collider::capsule(6.0, 16.0).offset(vec2(0.0, -8.0)),
        Collider::circle(6.0).offset(vec2(0.0, -6.0)),
    ]
}

fn boxed() -> Collider {
    Collider::rect(vec2(12.0, 16.0)).offset(vec2(0.0, -8.0))
}

/// A game with one character in it.
struct Stage {
    game: Headless,
    hero: Entity,
}

impl Stage {
    fn new(
        hero: impl njin_ecs::Bundle,
        at: Vec2,
        setup: impl FnOnce(&mut Systems) + 'static,
    ) -> Self {
        let app = App::new(Config::new("test")).register(njin_physics::module());
        let mut game = app.register(Module::new("test", setup)).headless().unwrap();
        let hero = game.context().world.spawn((hero, Transform::from(at)));
        Self { game, hero }
    }

    fn map(mut self, rows: &[&str]) -> Self {
        self.add((grid(rows), Transform::IDENTITY));
        self
    }

    fn add(&mut self, bundle: impl njin_ecs::Bundle) -> Entity {
        self.game.context().world.spawn(bundle)
    }

    fn block(&mut self, left: f32, top: f32, width: f32, height: f32) -> Entity {
        let at = Transform::at(left + width / 2.0, top + height / 2.0);
        self.add((Collider::rect(vec2(width, height)), at))
    }

    fn ticks(&mut self, ticks: u32) {
        self.game.steps(ticks).unwrap();
    }

    fn place_of(&mut self, entity: Entity) -> Vec2 {
        self.game
            .context()
            .world
            .global_transform(entity)
            .unwrap()
            .position
    }

    fn at(&mut self) -> Vec2 {
        self.place_of(self.hero)
    }

    fn hero(&mut self) -> Mut<'_, Platformer> {
        self.game.context().world.get_mut(self.hero).unwrap()
    }

    fn walker(&mut self) -> Mut<'_, TopDown> {
        self.game.context().world.get_mut(self.hero).unwrap()
    }

    /// How many ticks pass until `done`.
    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        let ticks = (1..=1200).find(|_| {
            self.ticks(1);
            done(self)
        });
        ticks.expect("it never happened")
    }
}

type Heard<E> = Rc<RefCell<Vec<E>>>;

fn listen<E: Copy + 'static>(heard: &Heard<E>) -> impl FnMut(&mut Context, &E) + use<E> {
    let heard = heard.clone();
    move |_, event| heard.borrow_mut().push(*event)
}

#[track_caller]
fn near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() < 0.03,
        "{actual} is not {expected}"
    );
}
