//! Gives a level's entities and textures the names that saves know them by, and finds the level that a
//! load has spawned.

use crate::{Level, LevelOptions, SpawnedLevel, document::Content, picture::Picture};
use njin_app::{Assets, Context, Handle};
use njin_core::Result;
use njin_data::DataContext;
use njin_ecs::{Children, Entity};
use njin_render::Texture;
use std::collections::BTreeMap;

/// Hands over a level that a load has spawned already, so that the game does not spawn it twice.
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
    let path = assets.files(file).next();
    path.map(njin_files::path_text).unwrap_or_default()
}

/// A path without its extension, so that a map may change between Tiled's two formats.
fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

pub(crate) fn object_id(id: &str) -> String {
    format!("#{id}")
}

/// Runs after each spawn and reload of the level at `root`.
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

/// The textures that the level made, such as the colour-keyed ones, named after their tilesets or layers.
pub(crate) fn own_textures(file: &Level) -> BTreeMap<String, Texture> {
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
