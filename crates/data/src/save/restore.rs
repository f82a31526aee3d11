//! From a save to the running game.
//!
//! What belongs to no scene is restored before the saved scene enters, so that its hooks find a
//! `Persistent` hero in any run. Then everything is restored, into what the scene has spawned.

mod assign;
mod first_frame;
mod levels;

use super::load::Load;
use super::origins::{Origins, SpawnTable, component_set};
use super::read::{Missing, SaveReader};
use super::redirect::PreviousGame;
use super::{Loaded, SaveData, bottom_scene, matching, members};
use crate::save_data::{Id, Scope, Status};
use crate::{name, types::Types};
use njin_app::{Context, SceneId};
use njin_core::{Result, Rng};
use njin_ecs::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use std::{borrow::Cow, rc::Rc};

/// A load in progress. It is in `ctx.state` while its scene enters.
pub(super) struct Restore {
    pub(super) load: Rc<Load>,
    /// The entity of each saved one, once it has one.
    ids: Vec<Option<Entity>>,
    /// The entities that the load had to spawn.
    spawned: FxHashSet<Entity>,
    /// The entities that have taken the place of others.
    replacements: FxHashMap<Entity, Entity>,
    /// The saved entities of a level that the scene no longer spawns.
    left_behind: FxHashSet<usize>,
    /// From the name of a file in the save to the one that it has now.
    renamed: FxHashMap<String, String>,
    before: PreviousGame,
    missing: Missing,
    /// The number of entities from files, as of the last pass.
    origin_count: usize,
}

/// The save's origins, paired with the game's.
struct Pairing {
    spawns: SpawnTable,
    pairs: Vec<Option<usize>>,
}

impl Pairing {
    fn new(ctx: &mut Context, types: &Types, restore: &Restore) -> Self {
        let (spawns, data) = (SpawnTable::new(ctx, types), &restore.load.data);
        let mut wanted = Cow::from(data.origins());
        for (old, new) in &restore.renamed {
            for origin in wanted.to_mut() {
                if let Id::Given(file, _) = &mut origin.id
                    && file == old
                {
                    file.clone_from(new);
                }
            }
        }
        let offered = (&spawns.origins[..], &spawns.kinds[..]);
        let pairs = matching::by_origin(types, (&wanted, &data.kinds), offered);
        Self { spawns, pairs }
    }

    /// The entity that was spawned for one of the save's origins. It may have died since.
    fn entity(&self, origin: usize) -> Option<Entity> {
        Some(self.spawns.records[self.pairs[origin]?].entity)
    }

    fn with_status(&self, data: &SaveData, fate: Status) -> FxHashSet<Entity> {
        let origins = data.origins().iter().enumerate();
        let chosen = origins.filter(|(_, origin)| origin.fate == fate);
        chosen.filter_map(|(place, _)| self.entity(place)).collect()
    }
}

/// Which entities a pass restores.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Global,
    All,
}

impl Restore {
    pub(super) fn new(ctx: &mut Context, load: Rc<Load>) -> Self {
        Self {
            ids: vec![None; load.data.entities.len()],
            spawned: FxHashSet::default(),
            replacements: FxHashMap::default(),
            left_behind: FxHashSet::default(),
            renamed: FxHashMap::default(),
            before: PreviousGame::new(ctx, load.data.scene.as_deref()),
            missing: Missing::new(),
            origin_count: 0,
            load,
        }
    }

    pub(super) fn before_scene(&mut self, ctx: &mut Context) -> Result {
        self.run(ctx, Pass::Global)
    }

    /// The enter hooks see the saved state and not the scene file's, since it may say what to build.
    pub(super) fn before_hooks(&mut self, ctx: &mut Context) -> Result {
        self.before.drop_second_copies(ctx);
        let (types, load) = (Types::of(ctx), self.load.clone());
        let mut reader = self.reader(ctx, &types, &load.data, None);
        Ok(reader.put_state(ctx)?)
    }

    pub(super) fn finish(&mut self, ctx: &mut Context) -> Result {
        let outcome = self.run(ctx, Pass::All);
        super::checkpoint::SpawnValues::after_load(ctx, &self.load.data, &self.ids);
        ctx.rng = Rng::new(self.load.data.rng);
        outcome.map_err(|error| error.context(format!("save {:?}", self.load.event.slot)))
    }

    pub(super) fn event(&self) -> Loaded {
        let fallback = self.load.event.fallback.iter();
        fallback.for_each(|why| tracing::warn!("loading the previous save: {why}"));
        (self.missing.iter()).for_each(|what| tracing::warn!("loaded without {what}"));
        Loaded {
            missing: self.missing.iter().cloned().collect(),
            ..self.load.event.clone()
        }
    }

    fn run(&mut self, ctx: &mut Context, pass: Pass) -> Result {
        let (types, load) = (Types::of(ctx), self.load.clone());
        let (types, data) = (&*types, &load.data);
        let pairing = self.spawn_levels(ctx, types, pass);
        let due: Vec<_> = (0..data.entities.len())
            .filter(|&place| pass == Pass::All || data.entities[place].global)
            .filter(|place| !self.left_behind.contains(place))
            .collect();
        let records = pairing.spawns.records.iter();
        self.origin_count = records.filter(|it| it.is_from_file).count();
        let members = members(ctx);
        self.assign(ctx, types, &pairing, &members, &due);
        self.spawn_the_rest(ctx, &pairing, &due);

        let mut reader = self.reader(ctx, types, data, Some(&pairing));
        let read = due
            .iter()
            .map(|&place| reader.components(ctx, place, |_| true));
        let components: Vec<_> = read.collect::<Result<_, _>>()?;
        reader.put_state(ctx)?;
        self.link(ctx, &reader, &due)?;
        for (&place, puts) in due.iter().zip(components) {
            let entity = reader.targets.saved[place];
            (types.parts.values()).for_each(|kind| (kind.before_restore)(ctx, entity));
            remove_components(ctx, types, &pairing.spawns, data, (place, entity));
            puts.into_iter().for_each(|put| put(ctx, entity));
        }
        let kept: FxHashSet<_> = self.ids.iter().flatten().copied().collect();
        self.before.note_names(ctx);
        despawn_the_rest(ctx, data, &pairing, &members, &kept);
        if pass == Pass::All {
            self.before
                .redirect(ctx, types, &kept, &mut self.replacements)?;
            if data.origins.is_some() {
                restore_parts(ctx, &mut reader, &kept);
            }
            self.missing.extend(reader.missing);
        }
        Ok(())
    }

    fn spawn_the_rest(&mut self, ctx: &mut Context, pairing: &Pairing, due: &[usize]) {
        let mut replacements = FxHashMap::default();
        for &place in due {
            let (saved, id) = (&self.load.data.entities[place], &mut self.ids[place]);
            if id.is_none() {
                let scene = target_scene(ctx, saved.global);
                let entity = *id.insert(ctx.spawn_in(scene, |ctx| ctx.world.spawn(())));
                self.spawned.insert(entity);
                let dead = saved.origin.and_then(|origin| pairing.entity(origin));
                replacements.extend(dead.map(|dead| (dead, entity)));
            }
        }
        Origins::transfer(ctx, &replacements);
        self.replacements.extend(replacements);
    }

    fn reader<'a>(
        &self,
        ctx: &mut Context,
        types: &'a Types,
        data: &'a SaveData,
        pairing: Option<&Pairing>,
    ) -> SaveReader<'a> {
        let mut reader = SaveReader::new(types, data);
        let targets = &mut reader.targets;
        targets.named = name::unique(ctx);
        for (target, id) in targets.saved.iter_mut().zip(&self.ids) {
            *target = id.unwrap_or(*target);
        }
        for (origin, target) in targets.origins.iter_mut().enumerate() {
            *target = pairing.and_then(|it| it.entity(origin)).unwrap_or(*target);
        }
        reader
    }

    /// Gives the entities their saved parents, and their children the saved order.
    fn link(&self, ctx: &mut Context, reader: &SaveReader, due: &[usize]) -> Result {
        let (world, targets) = (&mut ctx.world, &reader.targets);
        // Detach all first, since a mix of old and new parents could form a cycle. Removing a parent's
        // last child is fastest, hence the reverse order.
        for &place in due.iter().rev() {
            world.remove_parent(targets.saved[place]);
        }
        for &place in due {
            let (saved, entity) = (&reader.data.entities[place], targets.saved[place]);
            let outside = saved.parent.map(|origin| targets.origins[origin]);
            if let Some(parent) = outside.filter(|&parent| world.contains(parent)) {
                world.set_parent(entity, parent)?;
            }
            for child in saved.children.iter().filter_map(|&child| self.ids[child]) {
                world.set_parent(child, entity)?;
            }
        }
        Ok(())
    }
}

/// The scene that a load spawns into.
fn target_scene(ctx: &Context, is_global: bool) -> SceneId {
    match is_global {
        true => SceneId::NONE,
        false => bottom_scene(ctx),
    }
}

/// Takes off the registered components that the saved entity lacks, apart from those that a later
/// release has given it.
fn remove_components(
    ctx: &mut Context,
    types: &Types,
    spawns: &SpawnTable,
    data: &SaveData,
    (place, entity): (usize, Entity),
) {
    let saved = &data.entities[place];
    let then = saved.origin.map(|it| &data.kinds[data.origins()[it].kind]);
    let now = spawns.place(entity).map(|place| spawns.kind(place));
    let is_new = |name: &String| {
        (then.zip(now)).is_some_and(|(then, now)| now.contains(name) && !then.contains(name))
    };
    let Some(archetype) = ctx.world.archetype(entity) else {
        return;
    };
    for name in component_set(&ctx.world, types, archetype) {
        if !saved.components.contains_key(&name) && !is_new(&name) {
            (types.components[&name].remove)(ctx, entity);
        }
    }
}

/// Despawns what the saved game did not have. What the scene spawned and the save knows nothing of
/// stays, since a later release has added it.
fn despawn_the_rest(
    ctx: &mut Context,
    data: &SaveData,
    pairing: &Pairing,
    members: &[Entity],
    kept: &FxHashSet<Entity>,
) {
    let spawns = &pairing.spawns;
    let (gone, known) = (
        pairing.with_status(data, Status::Gone),
        pairing.with_status(data, Status::Alive),
    );
    let belongs = |entity| {
        spawns.place(entity).is_some_and(|place| {
            let is_survivor = matches!(spawns.origins[place].scope, Scope::Earlier(_));
            !is_survivor && (spawns.records[place].is_initial || known.contains(&entity))
        })
    };
    let (mut unwanted, mut reparented) = (Vec::from_iter(gone), Vec::new());
    for &entity in members {
        let record = |entity| Some(&spawns.records[spawns.place(entity)?]);
        let owner = ctx.world.lineage(entity).find_map(|it| record(it)?.owner());
        let owner = owner.filter(|&owner| ctx.world.contains(owner));
        match record(entity).filter(|_| data.origins.is_some() || data.keeps_unlisted) {
            None => unwanted.push(entity),
            // A level that was spawned before the load, and is not in the save, is despawned whole.
            Some(_) if !belongs(entity) && !owner.is_some_and(belongs) => {
                unwanted.extend([entity].into_iter().chain(owner));
            }
            Some(record) if !kept.contains(&entity) => reparented.push((entity, record.parent)),
            Some(_) => {}
        }
    }
    for (entity, parent) in reparented {
        match parent {
            _ if ctx.world.parent(entity) == parent => {}
            Some(parent) => _ = ctx.world.set_parent(entity, parent),
            None => _ = ctx.world.remove_parent(entity),
        }
    }
    if data.origins.is_some() && !data.entities.is_empty() {
        let all = spawns.records.iter().zip(&spawns.origins);
        let levels = all.filter(|(it, origin)| it.is_owner() && origin.scope == Scope::Startup);
        unwanted.extend(levels.map(|(it, _)| it.entity).filter(|&it| !belongs(it)));
    }
    super::sort_by_age(&ctx.world, &mut unwanted);
    for entity in unwanted.into_iter().filter(|entity| !kept.contains(entity)) {
        ctx.world.despawn(entity);
    }
}

fn restore_parts(ctx: &mut Context, reader: &mut SaveReader, saved: &FxHashSet<Entity>) {
    let (types, data) = (reader.types, reader.data);
    let of_unmarked: FxHashMap<_, _> = (data.unmarked.iter())
        .map(|entity| (reader.targets.origins[entity.origin], &entity.parts))
        .collect();
    for (&name, kind) in &types.parts {
        let of_saved = (reader.targets.saved.iter().zip(&data.entities))
            .filter(|(entity, _)| saved.contains(entity))
            .map(|(&entity, saved)| (entity, saved.parts.get(name)));
        let mut all: Vec<_> = of_saved.collect();
        let unmarked = (kind.unmarked)(ctx).into_iter();
        all.extend(unmarked.filter(|it| !saved.contains(it)).map(|entity| {
            let parts = of_unmarked.get(&entity);
            (entity, parts.and_then(|parts| parts.get(name)))
        }));
        for (entity, stored) in all {
            let part = match stored.map(|stored| reader.part(ctx, name, stored)) {
                // The reader has listed why.
                Some(None) => continue,
                part => part.flatten(),
            };
            if let Err(error) = (kind.restore)(ctx, entity, part) {
                reader.missing.insert(format!("{name}: {error}"));
            }
        }
    }
}
