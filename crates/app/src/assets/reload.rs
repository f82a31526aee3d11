//! Loading assets again when what they were made from has changed.

use super::{Asset, Assets, Handle};
use crate::Context;
use njin_core::{Error, Result};
use njin_files::{AssetKey, AssetWatcher};
use njin_render::Shader;
use njin_schedule::Events;
use std::collections::{BTreeMap, BTreeSet};
use std::{any::TypeId, cell::RefCell};
use std::{fmt, mem, path::Path};

/// The event that is triggered at the start of a frame, for each asset that has been reloaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reloaded<T> {
    /// The asset. For a texture, a sound and the like, [`Assets::get`] gives their own handle.
    pub handle: Handle<T>,
}

/// A file, loaded as one type.
pub(super) type AssetId = (AssetKey, TypeId);

/// The files and assets that an asset was made from.
#[derive(Default)]
pub(super) struct Dependencies {
    pub(super) files: BTreeSet<AssetKey>,
    pub(super) assets: BTreeSet<AssetId>,
}

impl Dependencies {
    pub(super) fn extend(&mut self, more: Self) {
        self.files.extend(more.files);
        self.assets.extend(more.assets);
    }
}

struct Tracked {
    dependencies: Dependencies,
    reload: fn(&mut Assets, &AssetId) -> Result,
}

/// Takes the place of the asset type in an error from `set_reload_error`.
struct Reported;

#[derive(Default)]
pub(super) struct Reloads {
    watcher: Option<RefCell<AssetWatcher>>,
    tracked: BTreeMap<AssetId, Tracked>,
    errors: BTreeMap<AssetId, String>,
    /// The assets that may need reloading in this pass, and whether each one's own files changed.
    stale: BTreeMap<AssetId, bool>,
    /// The assets reloaded so far, while a pass is under way.
    reloaded: Option<BTreeSet<AssetId>>,
    pending_events: Vec<Box<dyn FnOnce(&mut Events)>>,
}

impl Reloads {
    pub(super) fn new(watcher: Option<AssetWatcher>) -> Self {
        Self {
            watcher: watcher.map(RefCell::new),
            ..Self::default()
        }
    }

    pub(super) fn track<T: Asset>(&mut self, id: AssetId, dependencies: Dependencies) {
        let reload = Assets::reload_as::<T>;
        self.tracked.insert(
            id,
            Tracked {
                dependencies,
                reload,
            },
        );
    }

    pub(super) fn forget(&mut self, key: &AssetKey) {
        self.tracked.retain(|(other, _), _| other != key);
        self.errors.retain(|(other, _), _| other != key);
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.reloaded.is_some()
    }

    fn set_error(&mut self, id: AssetId, error: Option<&Error>) {
        let Some(message) = error.map(Error::to_string) else {
            self.errors.remove(&id);
            return;
        };
        if self.errors.get(&id) != Some(&message) {
            tracing::error!("{message}");
            self.errors.insert(id, message);
        }
    }

    /// Marks the chosen assets as stale, and all that depend on them.
    fn mark_stale(&mut self, chosen: impl Fn(&AssetId, &Dependencies) -> bool) {
        let tracked = || self.tracked.iter();
        let own = tracked().filter(|(id, asset)| chosen(id, &asset.dependencies));
        self.stale = own.map(|(id, _)| (id.clone(), true)).collect();
        let mut count = 0;
        while mem::replace(&mut count, self.stale.len()) != count {
            for (id, asset) in tracked() {
                let mut used = asset.dependencies.assets.iter();
                if used.any(|used| self.stale.contains_key(used)) {
                    self.stale.entry(id.clone()).or_insert(false);
                }
            }
        }
    }
}

impl Assets {
    /// Whether saving a file reloads it: [hot reload](crate::Config::hot_reload) is on, something
    /// has been loaded from disk, and the system allows it.
    pub fn is_watching(&self) -> bool {
        let watcher = self.reloads.watcher.as_ref();
        watcher.is_some_and(|watcher| watcher.borrow().is_watching())
    }

    /// How many times an asset has been reloaded; 0 once it is unloaded. See also [`Reloaded`].
    pub fn version<T: Asset>(&self, handle: Handle<T>) -> u32 {
        let entry = self.store().and_then(|store| store.get(handle));
        entry.map_or(0, |entry| entry.version)
    }

    /// What is wrong with each file that could not be reloaded, by path. Its last good version is
    /// in use meanwhile.
    pub fn reload_errors(&self) -> impl Iterator<Item = impl fmt::Display> {
        let mut last = None;
        let errors = self.reloads.errors.iter();
        errors.filter_map(move |((key, _), message)| {
            (last.replace(key) != Some(key)).then_some(message)
        })
    }

    /// Lists a file in [`reload_errors`](Self::reload_errors), or with `None` removes it. Use it
    /// for errors that appear only when the game uses a reloaded asset.
    pub fn set_reload_error(&mut self, path: impl AsRef<Path>, error: Option<&Error>) {
        let id = (AssetKey::new(path), TypeId::of::<Reported>());
        self.reloads.set_error(id, error);
    }

    /// Reads and compiles every shader that came from a file, now, even with hot reload off.
    pub fn reload_shaders(&mut self) {
        self.reload_where(|(_, kind), _| *kind == TypeId::of::<Shader>());
    }

    pub(crate) fn begin_frame(ctx: &mut Context) {
        let assets = &mut ctx.assets;
        assets.store_new_tunings();
        let watcher = assets.reloads.watcher.as_mut().map(RefCell::get_mut);
        let changed = watcher.map(AssetWatcher::changed).unwrap_or_default();
        if !changed.is_empty() {
            assets.reload_where(|_, dependencies| {
                changed.iter().any(|key| dependencies.files.contains(key))
            });
        }
        for trigger in assets.reloads.pending_events.drain(..) {
            trigger(&mut ctx.events);
        }
    }

    pub(super) fn watch(&self, key: &AssetKey) {
        if let Some(watcher) = &self.reloads.watcher {
            watcher.borrow_mut().watch(key);
        }
    }

    /// Whether an asset is being loaded, or is made from one that is.
    pub(super) fn would_loop(&self, id: &AssetId) -> bool {
        let (mut pending, mut seen) = (vec![id], BTreeSet::new());
        while let Some(id) = pending.pop() {
            if self.loading.iter().any(|(other, _)| other == id) {
                return true;
            }
            if let Some(asset) = self.reloads.tracked.get(id) {
                let used = asset.dependencies.assets.iter();
                pending.extend(used.filter(|used| seen.insert(*used)));
            }
        }
        false
    }

    /// Reloads an asset if it is stale, after its dependencies.
    pub(super) fn reload_if_stale(&mut self, id: &AssetId) {
        let (Some(changed), Some(asset)) =
            (self.reloads.stale.remove(id), self.reloads.tracked.get(id))
        else {
            return;
        };
        let (used, reload) = (asset.dependencies.assets.clone(), asset.reload);
        used.iter().for_each(|used| self.reload_if_stale(used));
        let reloaded = self.reloads.reloaded.as_ref();
        if changed || reloaded.is_some_and(|reloaded| !reloaded.is_disjoint(&used)) {
            let outcome = reload(self, id);
            if let (Ok(()), Some(reloaded)) = (&outcome, &mut self.reloads.reloaded) {
                tracing::debug!("reloaded {}", id.0);
                reloaded.insert(id.clone());
            }
            self.reloads.set_error(id.clone(), outcome.as_ref().err());
            // `tuning` takes `&self`, so it cannot reload a stale file that this asset has only now
            // started to read. The asset is then reloaded again, after that file.
            let Reloads { tracked, stale, .. } = &mut self.reloads;
            let mut used = tracked
                .get(id)
                .into_iter()
                .flat_map(|it| &it.dependencies.assets);
            if used.any(|used| stale.contains_key(used)) {
                stale.insert(id.clone(), false);
                self.reload_if_stale(id);
            }
        }
    }

    fn reload_where(&mut self, chosen: impl Fn(&AssetId, &Dependencies) -> bool) {
        if !self.loading.is_empty() {
            return;
        }
        self.reloads.mark_stale(chosen);
        self.reloads.reloaded = Some(BTreeSet::new());
        while let Some(id) = self.reloads.stale.keys().next().cloned() {
            self.reload_if_stale(&id);
        }
        self.reloads.reloaded = None;
    }

    fn reload_as<T: Asset>(&mut self, id: &AssetId) -> Result {
        let Some(handle) = self.find::<T>(id.0.as_path()) else {
            return Ok(());
        };
        let entry = self.store_mut().get_mut(handle);
        let Some(mut value) = entry.and_then(|entry| entry.value.take()) else {
            return Ok(());
        };
        let (outcome, files, dependencies) =
            self.run_loader(id, |bytes, loader| value.reload(bytes, loader));
        let Some(entry) = self.store_mut().get_mut(handle) else {
            value.unload(self);
            return Ok(());
        };
        entry.value = Some(value);
        if outcome.is_ok() {
            (entry.files, entry.version) = (files, entry.version + 1);
            self.reloads.track::<T>(id.clone(), dependencies);
            let trigger = move |events: &mut Events| events.trigger(Reloaded { handle });
            self.reloads.pending_events.push(Box::new(trigger));
        } else if let Some(asset) = self.reloads.tracked.get_mut(id) {
            // The fix may be in a file that only the broken version uses.
            asset.dependencies.extend(dependencies);
        }
        outcome
    }
}
