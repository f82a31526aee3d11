//! Hearts, embers and the clock; the level's name; what the signposts say.

use crate::PLAY;
use crate::hero::{HEARTS, Hero};
use crate::trail::{Progress, Stage};
use njin::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;

pub(crate) const INK: Color = Color::hex(0x1d1430);
pub(crate) const CREAM: Color = Color::hex(0xfff4dc);
pub(crate) const GOLD: Color = Color::hex(0xffc857);

/// Shown while the fox is near.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Hint {
    text: String,
}

/// Seconds, shown as minutes and seconds.
pub(crate) struct Clock(pub(crate) f64);

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 as u64;
        write!(out, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Hint>("Hint");
    systems.snapshot_component::<Hint>();
    systems.add(Phase::PostRender, counters).in_scene(PLAY);
    systems.add(Phase::PostRender, captions).in_scene(PLAY);
}

fn counters(ctx: &mut Context) -> Result {
    let hearts = ctx.world.query::<&Hero>().single()?.hearts;
    for place in 0..HEARTS {
        let icon = if place < hearts {
            "art/icon_heart.png"
        } else {
            "art/icon_heart_empty.png"
        };
        let at = vec2(16.0 + place as f32 * 15.0, 15.0);
        ctx.draw.sprite(ctx.assets.texture(icon)?, at);
    }
    let progress = ctx.state.get::<Progress>();
    ctx.draw
        .sprite(ctx.assets.texture("art/icon_ember.png")?, vec2(76.0, 15.0));
    shadowed(&mut ctx.draw, progress.embers, vec2(94.0, 15.0), 12.0, GOLD);
    ctx.draw
        .sprite(ctx.assets.texture("art/icon_clock.png")?, vec2(434.0, 15.0));
    shadowed(
        &mut ctx.draw,
        Clock(progress.seconds),
        vec2(458.0, 15.0),
        12.0,
        CREAM,
    );
    Ok(())
}

fn captions(ctx: &mut Context) -> Result {
    let stage = ctx.state.get::<Stage>();
    if stage.age < 3.0 && ctx.state.get::<Progress>().checkpoint.is_none() {
        let color = CREAM.alpha((3.0 - stage.age).min(1.0));
        shadowed(&mut ctx.draw, &stage.title, vec2(240.0, 60.0), 24.0, color);
    }
    let fox = ctx
        .world
        .query_filtered::<&Transform, With<Hero>>()
        .single()?
        .position;
    for (at, hint) in ctx.world.query::<(&Transform, &Hint)>() {
        let nearness = ((56.0 - at.position.distance(fox)) / 16.0).min(1.0);
        if nearness > 0.0 {
            ctx.draw.rect(
                Rect::new(0.0, 246.0, 480.0, 18.0),
                INK.alpha(0.7 * nearness),
            );
            shadowed(
                &mut ctx.draw,
                &hint.text,
                vec2(240.0, 255.0),
                12.0,
                CREAM.alpha(nearness),
            );
        }
    }
    Ok(())
}

/// Centred text that can be read against any sky.
pub(crate) fn shadowed(
    draw: &mut Draw,
    text: impl fmt::Display,
    at: Vec2,
    size: f32,
    color: Color,
) {
    for (at, color) in [(at + Vec2::ONE, INK.alpha(color.a)), (at, color)] {
        draw.text(&text, at).size(size).centered().color(color);
    }
}
