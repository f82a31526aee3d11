//! Gives a level's entities and textures names that last, and spawns it again for a load.

use super::tiles::is_edited;
use crate::document::Content;
use crate::picture::Picture;
use crate::{Level, LevelOptions, SpawnedLevel, scene_file, spawn};
use njin_app::{Assets, Context, Handle, SceneId};
use njin_core::Result;
use njin_data::{DataContext, SavePart, Saving, Spawner};
use njin_ecs::{Children, Entity, With};
use njin_render::Texture;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::MAIN_SEPARATOR;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLevel {
    file: String,
    options: LevelOptions,
}

impl SavePart for SavedLevel {
    const NAME: &str = "Level";

    fn unmarked(ctx: &mut Context) -> Vec<Entity> {
        let roots = ctx.world.query_filtered::<Entity, With<SpawnedLevel>>();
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
        // What the level has no record of, it takes for new.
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

/// The level that a load has spawned ahead of the game, which would otherwise spawn it twice.
pub(crate) fn claim(
    ctx: &mut Context,
    file: Handle<Level>,
    options: &LevelOptions,
) -> Option<Entity> {
    let levels = ctx.world.query::<(Entity, &mut SpawnedLevel)>();
    let (root, mut level) = (levels.into_iter())
        .find(|(_, it)| it.is_unclaimed && it.file == file && it.options == *options)?;
    level.is_unclaimed = false;
    Some(root)
}

/// Makes `root` the root of the level that [`claim`] finds, if any.
pub(crate) fn claim_for(
    ctx: &mut Context,
    root: Entity,
    file: Handle<Level>,
    options: &LevelOptions,
) -> Result {
    let Some(old) = claim(ctx, file, options) else {
        return Ok(());
    };
    let world = &mut ctx.world;
    for child in world
        .get::<Children>(old)
        .map_or(Vec::new(), |it| it.to_vec())
    {
        world.set_parent(child, root)?;
    }
    if let Some(level) = world.remove::<SpawnedLevel>(old) {
        world.insert(root, level);
    }
    world.despawn(old);
    let file = ctx.assets.get(file).clone();
    identify(ctx, root, &file);
    Ok(())
}

pub(crate) fn path_of(assets: &Assets, file: Handle<Level>) -> String {
    let path = assets.files(file).next().map(|path| path.to_string_lossy());
    path.unwrap_or_default().replace(MAIN_SEPARATOR, "/")
}

/// Without its ending, so that a map may change between Tiled's two formats.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn object_id(id: &str) -> String {
    format!("#{id}")
}

/// Follows each spawn and reload of the level at `root`.
pub(crate) fn identify(ctx: &mut Context, root: Entity, file: &Level) {
    let Some(level) = ctx.world.get::<SpawnedLevel>(root) else {
        return;
    };
    let path = level.path.clone();
    // A Tiled map's one level is named after the file.
    let own_name = stem(&path).rsplit('/').next();
    let name = |level: &str| String::from(if Some(level) == own_name { "" } else { level });
    let own = match &level.levels[..] {
        [only] => name(&only.name),
        _ => String::new(),
    };
    let layers = (level.layers.iter())
        .map(|(layer, entity)| (*entity, format!("{}:{}", name(&layer.level), layer.name)));
    let objects = (level.objects.iter()).map(|it| (it.entity, object_id(&it.object.id)));
    let ids = [(root, own)].into_iter().chain(layers).chain(objects);
    let ids = ids.collect();
    njin_data::identify(ctx, root, stem(&path), ids);
    for (name, texture) in own_textures(file) {
        ctx.name_texture(&format!("{path}#{name}"), texture);
    }
}

/// The textures that are no file's own, such as the colour-keyed ones, by their tilesets or layers.
fn own_textures(file: &Level) -> BTreeMap<String, Texture> {
    let mut found = BTreeMap::new();
    let mut add = |mut name: String, picture: &Picture| {
        if picture.is_own() {
            while found.contains_key(&name) {
                name.push('+');
            }
            found.insert(name, picture.texture);
        }
    };
    for part in &*file.tilesets {
        if let Some(sheet) = &part.sheet {
            add(part.name.clone(), &sheet.picture);
        }
        for (id, tile) in &part.tiles {
            if let Some((picture, _)) = &tile.art {
                add(format!("{}/{id}", part.name), picture);
            }
        }
    }
    for layer in file.levels.iter().flat_map(|level| &level.layers) {
        if let Content::Image(image) = &layer.content {
            add(layer.name.clone(), &image.picture);
        }
    }
    found
}
