//! Brings live entities up to date when a scene file or a prefab is saved.

use super::document::{self, Document, PREFABS, Prefab, SceneFile};
use super::library::Library;
use super::plan::Revision;
use crate::types::Types;
use njin_app::{Asset, Context, Reloaded, SceneExited, SceneId, Systems};
use njin_core::{Error, Result};
use njin_ecs::Entity;
use njin_schedule::Phase;
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{mem, rc::Rc};

/// The seconds between tries at a broken file. Its mend may be elsewhere, as a missing picture's is.
const RETRY: f64 = 0.25;

#[derive(Clone)]
pub(super) enum Origin {
    Scene(Rc<Document>),
    Prefab(String),
    /// A prefab with overrides.
    Entry(Rc<Document>),
}

impl Origin {
    fn admit(&self, ctx: &mut Context, mut library: Library) -> Result<Library> {
        match self {
            Self::Scene(scene) => library.admit_scene(&mut ctx.assets, scene)?,
            Self::Prefab(name) => library.admit_prefab(&mut ctx.assets, name)?,
            Self::Entry(entry) => library.admit_entry(&mut ctx.assets, entry)?,
        }
        Ok(library)
    }
}

/// What a scene or one use of a prefab spawned, and from which versions of the files. It is not a
/// component, which would change the order of queries between debug and release builds.
pub(super) struct Instance {
    pub(super) origin: Origin,
    pub(super) library: Library,
    /// Parents before their children.
    pub(super) entities: Vec<Entity>,
    /// The root's components that stand in place of the file's.
    pub(super) given_in_code: Vec<TypeId>,
    pub(super) scene: SceneId,
}

impl Instance {
    pub(super) fn new(origin: Origin, library: Library, entities: Vec<Entity>) -> Self {
        Self {
            origin,
            library,
            entities,
            given_in_code: Vec::new(),
            scene: SceneId::NONE,
        }
    }

    fn is_scene(&self, file: &Path) -> bool {
        matches!(&self.origin, Origin::Scene(scene) if scene.file == file)
    }
}

#[derive(Default)]
struct Live {
    instances: Vec<Instance>,
    /// At this many, the dead ones are dropped.
    sweep_at: usize,
    /// The last good version of each scene that has entered.
    scenes: BTreeMap<PathBuf, Rc<Document>>,
    /// The files that have been saved and not yet taken in.
    pending: BTreeSet<PathBuf>,
    next_try: f64,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.on_event(forget_scene);
    systems.add(Phase::PreUpdate, take_in_saved_files);
    systems.on_event(note_saved::<Prefab>);
    systems.on_event(note_saved::<SceneFile>);
}

fn forget_scene(ctx: &mut Context, exited: &SceneExited) {
    if let Some(live) = ctx.state.try_get_mut::<Live>() {
        live.instances.retain_mut(|instance| {
            let has_exited = instance.scene == exited.id;
            if has_exited {
                instance.scene = SceneId::NONE;
            }
            !(has_exited && matches!(instance.origin, Origin::Scene(_)))
        });
    }
}

pub(super) fn track(ctx: &mut Context, mut instance: Instance) {
    if !ctx.assets.is_watching() {
        return;
    }
    instance.scene = ctx.scenes.id();
    let live: &mut Live = ctx.state.get_or_default();
    if let Origin::Scene(scene) = &instance.origin {
        live.scenes.insert(scene.file.clone(), scene.clone());
    }
    if live.instances.len() >= live.sweep_at {
        live.instances.retain(|instance| {
            matches!(instance.origin, Origin::Scene(_))
                || instance
                    .entities
                    .iter()
                    .any(|&entity| ctx.world.contains(entity))
        });
        live.sweep_at = 2 * live.instances.len() + 64;
    }
    live.instances.push(instance);
}

pub(super) fn last_good_scene(ctx: &Context, file: &Path) -> Option<Rc<Document>> {
    ctx.state.try_get::<Live>()?.scenes.get(file).cloned()
}

pub(super) fn note_broken(ctx: &mut Context, file: &Path, error: &Error) {
    ctx.assets.set_reload_error(file, Some(error));
    ctx.state
        .get_or_default::<Live>()
        .pending
        .insert(file.into());
}

fn note_saved<T: Asset>(ctx: &mut Context, saved: &Reloaded<T>) {
    let live: &mut Live = ctx.state.get_or_default();
    live.pending
        .extend(ctx.assets.files(saved.handle).map(PathBuf::from));
    live.next_try = 0.0;
}

fn take_in_saved_files(ctx: &mut Context) {
    let now = ctx.time.elapsed();
    let live = ctx.state.try_get_mut::<Live>();
    let Some(live) = live.filter(|live| !live.pending.is_empty() && now >= live.next_try) else {
        return;
    };
    let mut live = mem::take(live);
    for file in mem::take(&mut live.pending) {
        let outcome = live.take_in(ctx, &file);
        ctx.assets.set_reload_error(&file, outcome.as_ref().err());
        if outcome.is_err() {
            live.pending.insert(file);
        }
    }
    live.next_try = now + RETRY;
    *ctx.state.get_or_default() = live;
}

impl Live {
    /// Changes nothing unless the new version suits everything that uses it.
    fn take_in(&mut self, ctx: &mut Context, file: &Path) -> Result {
        let (text, types) = (ctx.assets.read_text(file)?, Types::of(ctx));
        let prefab = document::name(PREFABS, file);
        let (document, before) = match &prefab {
            Some(name) => (
                Document::prefab(file, text)?,
                Some(Origin::Prefab(name.clone())),
            ),
            None => (
                Document::scene(file, text)?,
                self.scenes.get(file).cloned().map(Origin::Scene),
            ),
        };
        let document = Rc::new(document);
        let revise = |ctx: &mut Context, instance: &Instance| -> Result<_> {
            let origin = match instance.is_scene(file) {
                true => Origin::Scene(document.clone()),
                false => instance.origin.clone(),
            };
            let library = origin.admit(ctx, Library::trying(&document))?;
            let revision = Revision::plan(ctx, &types, instance, &origin, &library)?;
            Ok((revision, origin, library))
        };

        // Later spawns must work too, though nothing may be alive to show it.
        if let Some(origin) = before
            && let Ok(library) = origin.admit(ctx, Library::default())
            && let Ok((imagined, true)) = Instance::imagined(ctx, &types, origin, library)
        {
            revise(ctx, &imagined)?;
        }
        let users = (self.instances.iter_mut())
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
        for ((revision, origin, mut library), instance) in planned {
            instance.entities = revision.carry_out(ctx, &types, instance);
            if matches!(origin, Origin::Scene(_))
                && instance.scene == crate::save::bottom_scene(ctx)
            {
                crate::save::note_scene_entries(ctx, &instance.entities);
            }
            library.prove(&ctx.assets);
            (instance.origin, instance.library) = (origin, library);
        }
        Ok(())
    }
}
