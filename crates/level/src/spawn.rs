//! Spawns a level, or brings a spawned one up to date with its file.

use crate::document::{Content, Object};
use crate::layers::{self, PlannedLayer};
use crate::objects::{self, Placed};
use crate::spawned::SpawnedObject;
use crate::{Level, LevelOptions, SpawnedLevel, art, reload, saving};
use njin_app::{Context, Handle};
use njin_core::{Result, Transform, Vec2};
use njin_ecs::{ChildOf, Entity};
use njin_render::Sprite;
use std::path::Path;

/// Levels, as methods of [`Context`]. An error names the file and the place, and spawns nothing.
pub trait LevelContext: sealed::Sealed {
    /// Spawns a Tiled map or the first level of an LDtk world, in the current scene. Returns its
    /// root, which has a [`SpawnedLevel`]; despawning that despawns the level.
    fn spawn_level(&mut self, path: impl AsRef<Path>) -> Result<Entity>;

    /// Like [`spawn_level`](Self::spawn_level), with options.
    fn spawn_level_with(&mut self, path: impl AsRef<Path>, options: LevelOptions)
    -> Result<Entity>;
}

/// Lets the trait gain methods without breaking anyone.
mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Context {}
}

impl LevelContext for Context {
    fn spawn_level(&mut self, path: impl AsRef<Path>) -> Result<Entity> {
        self.spawn_level_with(path, LevelOptions::new())
    }

    fn spawn_level_with(
        &mut self,
        path: impl AsRef<Path>,
        options: LevelOptions,
    ) -> Result<Entity> {
        let file = self.assets.load(&path)?;
        if let Some(root) = saving::claim(self, file, &options) {
            return Ok(root);
        }
        build(self, None, file, options).map_err(|error| error.context(path.as_ref().display()))
    }
}

/// Makes `root`, or a new entity, the root of a level. What it already has of that level is kept
/// as far as the file allows. After an error nothing has changed.
pub(crate) fn build(
    ctx: &mut Context,
    root: Option<Entity>,
    handle: Handle<Level>,
    options: LevelOptions,
) -> Result<Entity> {
    let file = ctx.assets.get(handle).clone();
    let levels = options.choose(&file.levels)?;
    let layers: Vec<_> = levels
        .iter()
        .flat_map(|(level, place)| layers::plan(level, *place, &options))
        .collect();
    let old = root
        .and_then(|root| ctx.world.get::<SpawnedLevel>(root))
        .cloned();
    let same_file = old.as_ref().is_some_and(|old| old.file == handle);
    let is_unclaimed = old.as_ref().is_some_and(|old| old.is_unclaimed);
    let (mut old_layers, old_objects, old_decor) = old
        .map(|old| (old.layers, old.objects, old.decor))
        .unwrap_or_default();

    // First, since nothing after it can fail.
    let listed: Vec<_> = layers
        .iter()
        .flat_map(|layer| objects_of(layer).iter().map(move |object| (object, layer)))
        .collect();
    let objects = match options.picture_only {
        true => Vec::new(),
        false => spawn_objects(ctx, &listed, (&old_objects, same_file), &file, options.at)?,
    };

    let world = &mut ctx.world;
    let root = root.unwrap_or_else(|| world.spawn(Transform::from(options.at)));
    let mut spawned_layers = Vec::new();
    for layer in &layers {
        let label = &layer.label;
        let same = old_layers
            .iter()
            .position(|(old, _)| (&old.level, &old.name) == (&label.level, &label.name));
        let entity = match same {
            Some(index) => old_layers.remove(index).1,
            None => world.spawn(ChildOf(root)),
        };
        layer.fill(world, entity, (&file, same_file), &options);
        spawned_layers.push((label.clone(), entity));
    }
    for entity in old_layers
        .into_iter()
        .map(|(_, entity)| entity)
        .chain(old_decor)
    {
        world.despawn(entity);
    }

    let mut decor = Vec::new();
    let lowest = layers
        .iter()
        .map(|layer| layer.label.draw_layer)
        .min()
        .unwrap_or(0);
    for (level, place) in levels.iter().filter(|_| options.paint_background) {
        decor.extend(level.background.map(|color| {
            let sprite = Sprite::solid(level.bounds.size(), color)
                .origin(Vec2::ZERO)
                .layer(lowest.saturating_sub(1));
            world.spawn((
                Transform::from(*place + level.bounds.min()),
                sprite,
                ChildOf(root),
            ))
        }));
    }
    for &(object, layer) in listed
        .iter()
        .filter(|(object, _)| options.picture_only && object.art.is_some())
    {
        let at = Transform::from(layer.offset + object.position).rotation(object.rotation);
        let entity = world.spawn((at, ChildOf(root)));
        art::dress(world, entity, (object, layer), &file, (true, false));
        decor.push(entity);
    }

    let levels = levels
        .iter()
        .map(|(level, place)| level.info(options.at + *place))
        .collect();
    world.insert(
        root,
        SpawnedLevel {
            file: handle,
            path: saving::path_of(&ctx.assets, handle),
            is_unclaimed,
            levels,
            layers: spawned_layers,
            objects,
            decor,
            options,
        },
    );
    saving::identify(ctx, root, &file);
    Ok(root)
}

fn objects_of<'a>(layer: &PlannedLayer<'a>) -> &'a [Object] {
    match &layer.data.content {
        Content::Objects(objects) => objects,
        _ => &[],
    }
}

fn spawn_objects(
    ctx: &mut Context,
    listed: &[(&Object, &PlannedLayer)],
    (old, same_file): (&[SpawnedObject], bool),
    file: &Level,
    at: Vec2,
) -> Result<Vec<SpawnedObject>> {
    // Ids mean nothing in another file.
    let comparable = if same_file { old } else { &[] };
    let kept = reload::survivors(comparable, listed.iter().map(|(object, _)| *object));
    let new: Vec<_> = (listed
        .iter()
        .filter(|(object, _)| !kept.contains_key(&*object.id)))
    .map(|(object, layer)| Placed {
        object,
        origin: at + layer.offset,
        draw_layer: layer.label.draw_layer,
    })
    .collect();
    let known = kept
        .iter()
        .map(|(id, old)| (id.to_string(), old.entity))
        .collect();
    let mut new = objects::spawn(ctx, &new, &known)?.into_iter();

    for gone in old.iter().filter(|old| !kept.contains_key(&*old.object.id)) {
        ctx.world.despawn(gone.entity);
    }
    let each = listed.iter().filter_map(|&(object, layer)| {
        let (origin, old) = (at + layer.offset, kept.get(&*object.id));
        let entity = old.map(|old| old.entity).or_else(|| new.next())?;
        let spawned = SpawnedObject {
            entity,
            object: object.clone(),
            origin,
        };
        if let Some(old) = old {
            reload::follow_move(&mut ctx.world, old, &spawned);
        }
        art::dress(
            &mut ctx.world,
            entity,
            (object, layer),
            file,
            (old.is_none(), true),
        );
        objects::finish(ctx, entity, old.is_none());
        Some(spawned)
    });
    Ok(each.collect())
}
