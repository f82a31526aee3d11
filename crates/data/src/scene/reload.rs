//! Brings live entities up to date when a scene file or a prefab is saved.

use super::document::{self, Document, PREFABS, Prefab, SceneFile};
use super::instance::{Instance, Template};
use super::library::Library;
use super::revision::Revision;
use super::tree::Node;
use crate::save::checkpoint::SpawnValues;
use crate::{types::Types, value::FindEntity};
use njin_app::{
    Asset, Context, Lifecycle, Reloaded, SceneExited, SceneId, SnapshotSystems, Systems,
};
use njin_core::{Error, Result};
use njin_ecs::Entity;
use njin_schedule::Phase;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{mem, rc::Rc};

/// The seconds between retries of a broken file. The fix may be in another file, such as a missing picture.
const RETRY: f64 = 0.25;

#[derive(Clone, Default)]
struct Tracked {
    /// By a key that counts up, so the oldest comes first.
    instances: BTreeMap<u64, Instance>,
    last_key: u64,
    /// When there are this many instances, those with no living entity are dropped.
    sweep_at: usize,
    /// The last good version of each scene that has entered.
    scenes: BTreeMap<PathBuf, Rc<Document>>,
    /// The files that have been saved and not yet reloaded.
    pending: BTreeSet<PathBuf>,
    next_try: f64,
    /// How many of the [`Edits`] have been made pending.
    edits_seen: usize,
}

/// Each file that has been saved, oldest first. A restore takes entities back, and not their files.
#[derive(Default)]
struct Edits(Vec<PathBuf>);

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Tracked>();
    systems.snapshot_keep::<Edits>();
    systems.on_event(forget_scene);
    systems.on_event(|ctx: &mut Context, event: &Lifecycle| {
        if *event == Lifecycle::Restored {
            take_up_edits(ctx);
        }
    });
    systems.add(Phase::PreUpdate, reload_saved_files);
    systems.on_event(note_saved::<Prefab>);
    systems.on_event(note_saved::<SceneFile>);
}

fn forget_scene(ctx: &mut Context, exited: &SceneExited) {
    if let Some(live) = ctx.state.try_get_mut::<Tracked>() {
        live.instances.retain(|_, instance| {
            let has_exited = instance.scene == exited.id;
            if has_exited {
                instance.scene = SceneId::NONE;
            }
            !(has_exited && instance.template.scene().is_some())
        });
    }
}

/// Makes an instance follow its files, if hot reload is on. Returns its key.
pub(super) fn track(ctx: &mut Context, mut instance: Instance) -> Option<u64> {
    if !ctx.assets.is_watching() {
        return None;
    }
    instance.scene = ctx.scenes.id();
    let live: &mut Tracked = ctx.state.get_or_default();
    if let Some(scene) = instance.template.scene() {
        live.scenes.insert(scene.file.clone(), scene.clone());
    }
    if live.instances.len() >= live.sweep_at {
        let is_alive = |&entity: &Entity| ctx.world.contains(entity);
        (live.instances)
            .retain(|_, it| it.template.scene().is_some() || it.entities.iter().any(is_alive));
        live.sweep_at = 2 * live.instances.len() + 64;
    }
    live.last_key += 1;
    live.instances.insert(live.last_key, instance);
    Some(live.last_key)
}

pub(super) fn tracked(ctx: &Context, key: u64) -> Option<Instance> {
    ctx.state.try_get::<Tracked>()?.instances.get(&key).cloned()
}

pub(super) fn untrack(ctx: &mut Context, key: u64) {
    ctx.state.get_or_default::<Tracked>().instances.remove(&key);
}

pub(super) fn last_good_scene(ctx: &Context, file: &Path) -> Option<Rc<Document>> {
    ctx.state.try_get::<Tracked>()?.scenes.get(file).cloned()
}

pub(super) fn note_broken(ctx: &mut Context, file: &Path, error: &Error) {
    ctx.assets.set_reload_error(file, Some(error));
    ctx.state
        .get_or_default::<Tracked>()
        .pending
        .insert(file.into());
}

fn note_saved<T: Asset>(ctx: &mut Context, saved: &Reloaded<T>) {
    ctx.state.get_or_default::<Tracked>();
    let Edits(files) = ctx.state.get_or_default();
    files.extend(ctx.assets.files(saved.handle).map(PathBuf::from));
    take_up_edits(ctx);
}

fn take_up_edits(ctx: &mut Context) {
    if let Some((live, Edits(files))) = ctx.state.try_get_pair::<Tracked, _>() {
        live.pending
            .extend(files[live.edits_seen..].iter().cloned());
        (live.edits_seen, live.next_try) = (files.len(), 0.0);
    }
}

fn reload_saved_files(ctx: &mut Context) {
    let now = ctx.time.elapsed();
    let live = ctx.state.try_get_mut::<Tracked>();
    let Some(live) = live.filter(|live| !live.pending.is_empty() && now >= live.next_try) else {
        return;
    };
    let mut live = mem::take(live);
    for file in mem::take(&mut live.pending) {
        let outcome = live.reload(ctx, &file);
        ctx.assets.set_reload_error(&file, outcome.as_ref().err());
        if outcome.is_err() {
            live.pending.insert(file);
        }
    }
    live.next_try = now + RETRY;
    *ctx.state.get_or_default() = live;
}

impl Tracked {
    /// Changes nothing unless the new version is valid for every instance that uses it.
    fn reload(&mut self, ctx: &mut Context, file: &Path) -> Result {
        let (text, prefab) = (ctx.assets.read_text(file)?, document::name(PREFABS, file));
        let document = Rc::new(match prefab {
            Some(_) => Document::prefab(file, text)?,
            None => Document::scene(file, text)?,
        });
        let revise = |ctx: &mut Context, was: &Instance| -> Result<_> {
            let mut now = was.clone();
            now.library = Library::with_override(&document);
            if was.is_scene(file) {
                now.template = Template::Scene(document.clone());
            }
            (now.template).load_prefabs(&mut ctx.assets, &mut now.library)?;
            Ok((Revision::new(ctx, was, &mut now)?, now))
        };

        // Later spawns must work too, so the file is checked even if it has no instance.
        let last_scene = self.scenes.get(file).cloned().map(Template::Scene);
        if let Some(template) = prefab.clone().map(Template::Prefab).or(last_scene)
            && let Ok(was) = Instance::without_entities(&mut ctx.assets, template)
            && is_complete(ctx, &was)
        {
            revise(ctx, &was)?;
        }
        let users = (self.instances.values_mut())
            .filter(|instance| instance.is_scene(file) || instance.library.uses(file));
        let planned: Vec<_> = users
            .map(|instance| Ok((revise(ctx, instance)?, instance)))
            .collect::<Result<_>>()?;

        if prefab.is_some() {
            let handle = ctx.assets.load::<Prefab>(file)?;
            ctx.assets.get(handle).document.replace(document);
        } else if let Some(last_good) = self.scenes.get_mut(file) {
            *last_good = document;
        }
        for ((revision, mut now), instance) in planned {
            SpawnValues::during_reload(ctx, &instance.entities, |ctx| revision.carry_out(ctx));
            if now.template.scene().is_some() && now.scene == crate::save::bottom_scene(ctx) {
                crate::save::note_scene_entries(ctx, &now.entities);
            }
            now.library.mark_used(&ctx.assets);
            *instance = now;
        }
        Ok(())
    }
}

/// Whether all its components can be read. A prefab may leave required fields for its users to give.
fn is_complete(ctx: &mut Context, instance: &Instance) -> bool {
    let (types, find): (_, FindEntity) = (Types::of(ctx), &|_, _, _| Ok(Entity::PLACEHOLDER));
    let is_valid = |node: &Node| node.read_components(ctx, &types, find).all(|it| it.is_ok());
    (instance.tree()).is_ok_and(|tree| tree.nodes.iter().all(is_valid))
}
