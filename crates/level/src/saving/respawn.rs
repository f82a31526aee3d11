//! Spawns a level again for a load.

use super::tiles::is_edited;
use crate::identity::{object_id, own_textures};
use crate::{Level, LevelOptions, SpawnedLevel, scene_file, spawn};
use njin_app::{Assets, Context, SceneId};
use njin_core::Result;
use njin_data::{SavePart, Saving, Spawner};
use njin_ecs::{Allow, Dormant, Entity, With};
use njin_render::Texture;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLevel {
    file: String,
    options: LevelOptions,
}

impl SavePart for SavedLevel {
    const NAME: &str = "Level";

    fn unmarked(ctx: &mut Context) -> Vec<Entity> {
        let roots = ctx
            .world
            .query_filtered::<Entity, (With<SpawnedLevel>, Allow<Dormant>)>();
        roots.into_iter().collect()
    }

    fn capture(ctx: &Context, root: Entity, saving: &Saving) -> Option<Self> {
        let level = ctx.world.get::<SpawnedLevel>(root)?;
        let has_edits = || level.layers().any(|layer| is_edited(&ctx.world, layer));
        (saving.needs(root) || has_edits()).then(|| Self {
            file: level.path.clone(),
            options: level.options.clone(),
        })
    }

    fn restore(_: &mut Context, _: Entity, _: Option<Self>) -> Result {
        Ok(())
    }
}

impl Spawner for SavedLevel {
    fn spawn_pending(ctx: &mut Context) -> Result {
        scene_file::spawn_new_levels(ctx)
    }

    fn spawn(&self, ctx: &mut Context) -> Result {
        let file = ctx.assets.load(&self.file)?;
        let root = spawn::build(ctx, None, file, self.options.clone())?;
        if let Some(mut level) = ctx.world.get_mut::<SpawnedLevel>(root) {
            level.is_unclaimed = true;
        }
        Ok(())
    }

    fn exists(&self, ctx: &Context) -> bool {
        ctx.assets.exists(&self.file)
    }

    fn revive(ctx: &mut Context, root: Entity, wanted: &dyn Fn(&str) -> bool) -> Result {
        let Some(mut level) = ctx.world.get::<SpawnedLevel>(root).cloned() else {
            return Ok(());
        };
        let (count, path) = (level.objects.len(), &level.path);
        // `build` spawns each object that has no record.
        level.objects.retain(|spawned| {
            ctx.world.contains(spawned.entity) || !wanted(&object_id(&spawned.object.id))
        });
        if level.objects.len() == count {
            return Ok(());
        }
        let (file, options) = (ctx.assets.load(path)?, level.options.clone());
        level.file = file;
        ctx.world.insert(root, level);
        let scene = ctx.world.get(root).map(SceneId::of).unwrap_or_default();
        ctx.spawn_in(scene, |ctx| spawn::build(ctx, Some(root), file, options))
            .map(drop)
    }

    fn texture(assets: &mut Assets, name: &str) -> Option<Result<Texture>> {
        let mut splits = (name.match_indices('#')).map(|(at, _)| (&name[..at], &name[at + 1..]));
        let (path, wanted) = splits.find(|(path, _)| assets.exists(path))?;
        Some(assets.load::<Level>(path).and_then(|file| {
            let found = own_textures(assets.get(file)).remove(wanted);
            found.ok_or_else(|| format!("{path}: it has no picture `{wanted}`").into())
        }))
    }
}
