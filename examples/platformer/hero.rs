//! The fox: its controls, its looks, and what hurts it.

use crate::PLAY;
use crate::feedback::{Moment, What};
use crate::trail::{self, Progress, Stage};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const HEARTS: u32 = 3;
const SAFE_SECONDS: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mood {
    Playing,
    Lost,
    Cheering,
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Hero {
    pub(crate) hearts: u32,
    pub(crate) mood: Mood,
    /// Seconds until it can be hurt again.
    safe: f32,
    /// Seconds until it leaves the level, once it is lost or cheering.
    pub(crate) leaves_in: f32,
}

impl Default for Hero {
    fn default() -> Self {
        Self {
            hearts: HEARTS,
            mood: Mood::Playing,
            safe: 0.0,
            leaves_in: 0.0,
        }
    }
}

impl Hero {
    pub(crate) fn is_playing(&self) -> bool {
        self.mood == Mood::Playing
    }
}

/// Something harmful touches the fox, and would throw it this way.
pub(crate) struct Harm {
    pub(crate) throw: Vec2,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Hero>("Hero");
    systems.snapshot_component::<Hero>();
    systems.add(Phase::Startup, declare_controls);
    systems.add(Phase::FixedUpdate, steer);
    systems.add(Phase::FixedUpdate, touch_spikes).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, lose).in_scene(PLAY);
    systems.add(Phase::FixedUpdate, leave).in_scene(PLAY);
    systems.add(Phase::Update, animate);
    systems.on_event(take_harm);
}

fn declare_controls(ctx: &mut Context) {
    let input = &mut ctx.input;
    input
        .add_axis2("move")
        .wasd()
        .arrows()
        .dpad()
        .stick(Stick::Left);
    input
        .add_action("jump")
        .bind(Key::Space)
        .bind(Key::Z)
        .bind(PadButton::South);
    input
        .add_action("pause")
        .bind(Key::Escape)
        .bind(PadButton::Start);
}

/// Dropping has a button to itself: on a D-pad, a thumb that runs would drop the fox by accident.
pub(crate) fn touch_controls() -> TouchControls {
    let pause = TouchControl::button("pause").label("II").size(48.0);
    TouchControls::new([
        TouchControl::left_right("move_left", "move_right"),
        TouchControl::button("jump").label("Jump").size(84.0),
        TouchControl::button("move_down").label("Drop").size(56.0),
        pause.anchor(Anchor::TopRight).offset(vec2(0.0, 28.0)),
    ])
    .in_scene(PLAY)
}

fn steer(ctx: &mut Context) {
    let input = &ctx.input;
    for (mut hero, mut body) in ctx.world.query::<(&mut Hero, &mut Platformer)>() {
        hero.safe = (hero.safe - ctx.time.delta()).max(0.0);
        if !hero.is_playing() {
            body.steer(0.0);
            continue;
        }
        body.steer(input.value("move_right") - input.value("move_left"));
        body.hold_jump(input.is_down("jump"));
        if input.just_pressed("jump") {
            body.jump();
        }
        // A stick that leans a little downwards while running should not drop the fox.
        if input.value("move_down") > 0.8 {
            body.drop_through();
        }
    }
}

fn touch_spikes(ctx: &mut Context) -> Result {
    let feet = ctx
        .world
        .query_filtered::<&Transform, With<Hero>>()
        .single()?
        .position;
    let maps = ctx.world.query::<(&Transform, &Tilemap)>();
    let (at, map) = maps.get(ctx.state.get::<Stage>().spikes)?;
    // Only the lower half of the tile is sharp.
    let cell = map.world_to_cell(*at, feet - vec2(0.0, 9.0));
    if map.properties(cell).is("hurts") {
        ctx.events.trigger(Harm {
            throw: vec2(0.0, -320.0),
        });
    }
    Ok(())
}

fn take_harm(ctx: &mut Context, harm: &Harm) {
    for (at, mut hero, mut body) in ctx
        .world
        .query::<(&Transform, &mut Hero, &mut Platformer)>()
    {
        if hero.is_playing() && hero.safe == 0.0 {
            hero.hearts -= 1;
            hero.safe = SAFE_SECONDS;
            body.knock_back(harm.throw, 0.2);
            ctx.events.trigger(Moment(What::Hurt, at.position));
        }
    }
}

fn lose(ctx: &mut Context) {
    let bottom = ctx.state.get::<Stage>().bounds.max().y;
    for (at, mut hero) in ctx.world.query::<(&Transform, &mut Hero)>() {
        let fell = at.position.y > bottom + 16.0;
        if hero.is_playing() && (fell || hero.hearts == 0) {
            (hero.mood, hero.hearts, hero.leaves_in) = (Mood::Lost, 0, 0.5);
            ctx.state.get_mut::<Progress>().falls += 1;
            if fell {
                ctx.events.trigger(Moment(What::Hurt, at.position));
            }
        }
    }
}

/// Counts down in the hero, since a timer's callback could not be saved.
fn leave(ctx: &mut Context) -> Result {
    let mut heroes = ctx.world.query::<&mut Hero>();
    let mut hero = heroes.single_mut()?;
    hero.leaves_in = (hero.leaves_in - ctx.time.delta()).max(0.0);
    match hero.mood {
        _ if hero.leaves_in > 0.0 || ctx.scenes.is_fading() => {}
        Mood::Playing => {}
        Mood::Lost => ctx.scenes.fade_restart(),
        Mood::Cheering => trail::move_on(ctx),
    }
    Ok(())
}

fn animate(ctx: &mut Context) -> Result {
    let foxes = ctx
        .world
        .query::<(&Hero, &Platformer, &mut Animator, &mut Sprite)>();
    for (hero, body, mut animator, mut sprite) in foxes {
        animator.play(match hero.mood {
            Mood::Lost => "hurt",
            _ if body.is_stunned() => "hurt",
            _ if !body.is_grounded() && body.velocity().y < 0.0 => "jump",
            _ if !body.is_grounded() => "fall",
            Mood::Cheering => "cheer",
            _ if body.velocity().x.abs() > 10.0 => "run",
            _ => "idle",
        })?;
        sprite.flip_x = body.facing() < 0.0;
        sprite.flash = if body.is_stunned() { 0.7 } else { 0.0 };
        sprite.tint.a = if hero.safe % 0.2 > 0.1 { 0.35 } else { 1.0 };
    }
    Ok(())
}
