//! `Level = { file = "cave.tmx" }` in a scene file or a prefab.

use crate::{Level, LevelOptions, SpawnedLevel, identity, spawn};
use njin_app::{Context, SceneId, SnapshotSystems, Systems, TickEnded};
use njin_core::{Result, Transform};
use njin_data::DataSystems;
use njin_ecs::{
    Changed, Component, Entity, Spawned, Without, bevy_ecs, bevy_ecs::query::QueryFilter,
};
use njin_schedule::Phase;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Serialize, Deserialize)]
#[require(Transform)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    file: String,
    #[serde(default)]
    level: Option<String>,
    #[serde(default)]
    all_levels: bool,
    #[serde(default)]
    solid: Vec<String>,
    #[serde(default)]
    y_sort: Vec<String>,
}

impl LevelFile {
    fn options(&self) -> LevelOptions {
        let mut options = match &self.level {
            Some(name) => LevelOptions::new().level(name),
            None if self.all_levels => LevelOptions::new().all_levels(),
            None => LevelOptions::new(),
        };
        (options.solid, options.y_sort) = (self.solid.clone(), self.y_sort.clone());
        options
    }

    fn checked(self, ctx: &mut Context) -> Result<Self> {
        let file = ctx.assets.load::<Level>(&self.file)?;
        let chosen = self.options().choose(&ctx.assets.get(file).levels);
        chosen.map_err(|error| error.context(&self.file))?;
        Ok(self)
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component_as(
        "Level",
        |own: &LevelFile, _, _| Ok(own.clone()),
        LevelFile::checked,
    );
    systems
        .add(Phase::PreUpdate, spawn_named_levels::<Changed<LevelFile>>)
        .named("spawn_named_levels");
    // A prefab that a tick spawns has its level by the next tick, at any frame rate.
    (systems.on_event(|ctx, _: &TickEnded| spawn_new_levels(ctx))).named("spawn_new_levels");
    systems.snapshot_component::<LevelFile>();
}

pub(crate) fn spawn_new_levels(ctx: &mut Context) -> Result {
    spawn_named_levels::<Without<SpawnedLevel>>(ctx)
}

fn spawn_named_levels<F: QueryFilter + 'static>(ctx: &mut Context) -> Result {
    let mut named = Vec::new();
    for (root, spawned, own) in (ctx.world).query_filtered::<(Entity, &Spawned, &LevelFile), F>() {
        named.push((spawned.order(), SceneId::of(spawned), root, own.clone()));
    }
    named.sort_unstable_by_key(|(order, ..)| *order);
    for (_, scene, root, own) in named {
        let at = ctx.world.global_transform(root).unwrap_or_default();
        let options = own.options().at(at.position);
        let file = ctx.assets.load(&own.file)?;
        if !ctx.world.has::<SpawnedLevel>(root) {
            identity::claim_for(ctx, root, file, &options)?;
        }
        let is_built = |level: &SpawnedLevel| {
            level.file == file && level.options == own.options().at(level.options.at)
        };
        if ctx.world.get(root).is_some_and(is_built) {
            continue;
        }
        let built = ctx.spawn_in(scene, |ctx| spawn::build(ctx, Some(root), file, options));
        match built.map_err(|error| error.context(&own.file)) {
            // An edit to a running game is not fatal.
            Err(error) if ctx.world.has::<SpawnedLevel>(root) => {
                ctx.assets.set_reload_error(&own.file, Some(&error))
            }
            outcome => outcome.map(|_| ctx.assets.set_reload_error(&own.file, None))?,
        }
    }
    Ok(())
}
