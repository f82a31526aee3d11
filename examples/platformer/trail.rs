//! The player's progress, and the level that it puts them in.
//!
//! Dying and moving on each enter the scene afresh, and the level is built from its file and the
//! progress. A save also holds the prefabs marked `Saved`, so continuing picks up in mid-jump.

use crate::{ENDING, PLAY, hero::Hero, things::Thing};
use njin::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub(crate) const SLOT: &str = "trail";
const LEVELS: [&str; 3] = ["levels/meadow.tmx", "levels/cave.tmx", "levels/peak.tmx"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) level: usize,
    /// Tiled's id of the last checkpoint lit in this level.
    pub(crate) checkpoint: Option<String>,
    /// Tiled's ids of the embers taken in this level.
    pub(crate) taken: BTreeSet<String>,
    pub(crate) embers: u32,
    /// Those left behind in the finished levels.
    pub(crate) missed: u32,
    pub(crate) stomps: u32,
    pub(crate) falls: u32,
    pub(crate) seconds: f64,
}

/// The level being played.
#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) title: String,
    pub(crate) bounds: Rect,
    pub(crate) spikes: Entity,
    /// Seconds since it was entered.
    pub(crate) age: f32,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_state::<Progress>("Progress");
    systems.snapshot_state::<Progress>();
    systems.snapshot_state::<Stage>();
    // The first saves held the progress alone.
    systems.register_migration(1, |save| {
        save.keep_unlisted_entities();
        Ok(())
    });
    systems.on_enter(PLAY, enter_level);
    systems.add(Phase::FixedUpdate, keep_time).in_scene(PLAY);
}

fn enter_level(ctx: &mut Context) -> Result {
    let number = ctx.state.get_or_default::<Progress>().level;
    let root = ctx.spawn_level(
        LEVELS
            .get(number)
            .ok_or("the save is of an unknown level")?,
    )?;
    let fox = ctx.find_entity("fox").ok_or("the level has no fox")?;
    let level = ctx.world.get::<SpawnedLevel>(root).ok_or("no level")?;
    let text = |name| {
        let text = level.properties().text(name);
        text.ok_or_else(|| format!("the map has no property `{name}`"))
    };

    let bounds = level.bounds();
    ctx.state.insert_scoped(Stage {
        title: text("title")?.into(),
        bounds,
        spikes: level.layer("Spikes").ok_or("the map has no layer Spikes")?,
        age: 0.0,
    });
    let music = ctx.assets.music(text("music")?)?;
    if ctx.audio.current_music() != Some(music) {
        ctx.audio.crossfade_music(music, 1.0);
    }
    let weather = ctx.assets.load::<ParticleEffect>(text("weather")?)?;
    let follow = Follow::new(fox)
        .offset(vec2(24.0, -30.0))
        .dead_zone(vec2(16.0, 40.0))
        .smoothing(0.16)
        .look_ahead(0.2)
        .bounds(bounds);
    ctx.world.spawn((
        Camera::default().pixel_snap(true),
        follow,
        Shake::new().max_offset(6.0).max_angle(0.0),
        Emitter::new(weather),
    ));
    save(ctx);
    Ok(())
}

fn keep_time(ctx: &mut Context) {
    ctx.state.get_mut::<Stage>().age += ctx.time.delta();
    if ctx.world.query::<&Hero>().iter().any(Hero::is_playing) {
        ctx.state.get_mut::<Progress>().seconds += f64::from(ctx.time.delta());
    }
}

/// A full disk is no reason to end the game.
pub(crate) fn save(ctx: &mut Context) {
    if let Err(error) = ctx.save(SLOT) {
        warn!("{error}");
    }
}

pub(crate) fn forget_save(ctx: &mut Context) {
    if let Err(error) = ctx.delete_save(SLOT) {
        warn!("{error}");
    }
}

/// Leaves for the next level, or for the ending.
pub(crate) fn move_on(ctx: &mut Context) {
    let things = ctx.world.query::<&Thing>();
    let embers_left = things.iter().filter(|&&it| it == Thing::Ember).count() as u32;
    let now = ctx.state.get::<Progress>();
    let next = Progress {
        level: now.level + 1,
        checkpoint: None,
        taken: BTreeSet::new(),
        missed: now.missed + embers_left,
        ..*now
    };
    let scene = if next.level < LEVELS.len() {
        PLAY
    } else {
        ENDING
    };
    ctx.scenes.fade_with(scene, next);
}
