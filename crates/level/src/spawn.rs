//! Spawns a level, or brings a spawned one up to date with its file.

use crate::{Level, LevelOptions, SpawnedLevel, art, art::TileStyle, identity, layers, objects};
use njin_app::{Context, Handle};
use njin_core::{Result, Transform, Vec2};
use njin_ecs::{ChildOf, Entity};
use njin_render::Sprite;
use std::path::Path;

/// Levels, as methods of [`Context`]. An error names the file and the place, and spawns nothing.
pub trait LevelContext: sealed::Sealed {
    /// Spawns a Tiled map or the first level of an LDtk world, in the current scene. Returns its
    /// root, which has a [`SpawnedLevel`]; despawning that despawns the level.
    ///
    /// See [`spawn_level_with`](Self::spawn_level_with) for an example.
    fn spawn_level(&mut self, path: impl AsRef<Path>) -> Result<Entity>;

    /// Like [`spawn_level`](Self::spawn_level), with options.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_ecs::SolidGrid;
    /// use njin_level::{LevelContext, LevelOptions, SpawnedLevel};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::write(folder.path().join("cave.tmx"), r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    /// #     <layer name="Ground" width="2" height="1"><data encoding="csv">0,0</data></layer></map>"#)?;
    /// # let app = App::new(Config::new("doc").assets(folder.path())).register(Module::new("data", njin_data::setup));
    /// # let mut game = app.register(njin_level::module()).headless()?;
    /// # let ctx = game.context();
    /// let root = ctx.spawn_level_with("cave.tmx", LevelOptions::new().solid("Ground"))?;
    /// let level = ctx.world.get::<SpawnedLevel>(root).unwrap();
    /// assert_eq!(level.bounds().width, 16.0);
    /// assert!(ctx.world.has::<SolidGrid>(level.layer("Ground").unwrap()));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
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
        if let Some(root) = identity::claim(self, file, &options) {
            return Ok(root);
        }
        build(self, None, file, options).map_err(|error| error.context(path.as_ref().display()))
    }
}

/// Makes `root`, or a new entity, the root of a level. If `root` has that level already, the
/// entities are updated in place. After an error nothing has changed.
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

    // The objects come first, since only they can fail.
    let listed: Vec<_> = layers
        .iter()
        .flat_map(|layer| {
            layer
                .data
                .objects()
                .iter()
                .map(move |object| (object, layer))
        })
        .collect();
    let objects = match options.picture_only {
        true => Vec::new(),
        false => objects::update(ctx, &listed, &old_objects, (&file, same_file), options.at)?,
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
        decor.extend(level.info.background.map(|color| {
            let sprite = Sprite::solid(level.info.bounds.size(), color)
                .origin(Vec2::ZERO)
                .layer(lowest.saturating_sub(1));
            world.spawn((
                Transform::from(*place + level.info.bounds.min()),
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
        let entity = ctx.world.spawn((at, ChildOf(root)));
        if let Some(fit) = art::show(ctx, entity, (object, layer), &file, &TileStyle::default()) {
            (ctx.world).insert(
                entity,
                at.rotation(at.rotation + fit.rotation).scale(fit.scale),
            );
        }
        decor.push(entity);
    }

    let levels = levels
        .iter()
        .map(|(level, place)| level.info_at(options.at + *place))
        .collect();
    let spawned = SpawnedLevel {
        file: handle,
        path: identity::path_of(&ctx.assets, handle),
        is_unclaimed,
        levels,
        layers: spawned_layers,
        objects,
        decor,
        options,
    };
    ctx.world.insert(root, spawned);
    identity::identify(ctx, root, &file);
    Ok(root)
}
