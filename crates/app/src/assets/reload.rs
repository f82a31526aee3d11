//! Loading assets again when what they were made from has changed.

use super::{Asset, Assets, Handle};
use crate::Context;
use njin_core::{Error, Result};
use njin_files::{AssetKey, AssetWatcher};
use njin_render::Shader;
use njin_schedule::Events;
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, mem, path::Path};

/// The event that is triggered at the start of a frame, for each asset that has been reloaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reloaded<T> {
    /// The asset. For a texture, a sound and the like, [`Assets::get`] gives their own handle.
    pub handle: Handle<T>,
}

/// A file, loaded as one type.
pub(super) type Job = (AssetKey, TypeId);

/// What an asset was made from.
#[derive(Default)]
pub(super) struct Sources {
    pub(super) files: BTreeSet<AssetKey>,
    pub(super) assets: BTreeSet<Job>,
}

impl Sources {
    pub(super) fn extend(&mut self, more: Self) {
        self.files.extend(more.files);
        self.assets.extend(more.assets);
    }
}

struct Record {
    sources: Sources,
    reload: fn(&mut Assets, &Job) -> Result,
}

/// Stands for the type in the errors that are reported from outside.
struct Reported;

#[derive(Default)]
pub(super) struct Reloads {
    watcher: Option<AssetWatcher>,
    records: BTreeMap<Job, Record>,
    errors: BTreeMap<Job, String>,
    /// What may need reloading in this round, and whether one of its own files has changed.
    stale: BTreeMap<Job, bool>,
    /// What has been reloaded in this round, if one is under way.
    fresh: Option<BTreeSet<Job>>,
    announcements: Vec<Box<dyn FnOnce(&mut Events)>>,
}

impl Reloads {
    pub(super) fn new(watcher: Option<AssetWatcher>) -> Self {
        Self {
            watcher,
            ..Self::default()
        }
    }

    pub(super) fn remember<T: Asset>(&mut self, job: Job, sources: Sources) {
        let reload = Assets::reload_as::<T>;
        self.records.insert(job, Record { sources, reload });
    }

    pub(super) fn forget(&mut self, key: &AssetKey) {
        self.records.retain(|(other, _), _| other != key);
        self.errors.retain(|(other, _), _| other != key);
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.fresh.is_some()
    }

    fn set_error(&mut self, job: Job, error: Option<&Error>) {
        let Some(message) = error.map(Error::to_string) else {
            self.errors.remove(&job);
            return;
        };
        if self.errors.get(&job) != Some(&message) {
            tracing::error!("{message}");
            self.errors.insert(job, message);
        }
    }

    /// Marks the chosen assets, and all that are made from them.
    fn mark(&mut self, chosen: impl Fn(&Job, &Sources) -> bool) {
        let records = || self.records.iter();
        let own = records().filter(|(job, record)| chosen(job, &record.sources));
        self.stale = own.map(|(job, _)| (job.clone(), true)).collect();
        let mut count = 0;
        while mem::replace(&mut count, self.stale.len()) != count {
            for (job, Record { sources, .. }) in records() {
                if sources
                    .assets
                    .iter()
                    .any(|used| self.stale.contains_key(used))
                {
                    self.stale.entry(job.clone()).or_insert(false);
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
        watcher.is_some_and(AssetWatcher::is_watching)
    }

    /// How many times an asset has been reloaded; 0 once it is unloaded. See also [`Reloaded`].
    pub fn version<T: Asset>(&self, handle: Handle<T>) -> u32 {
        let entry = self.shelf().and_then(|shelf| shelf.get(handle));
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

    /// Lists a file in [`reload_errors`](Self::reload_errors), or with `None` takes that back. It is
    /// for mistakes that show only when a reloaded asset is put to use.
    pub fn set_reload_error(&mut self, path: impl AsRef<Path>, error: Option<&Error>) {
        let job = (AssetKey::new(path), TypeId::of::<Reported>());
        self.reloads.set_error(job, error);
    }

    /// Reads and compiles every shader that came from a file, now, even with hot reload off.
    pub fn reload_shaders(&mut self) {
        self.reload_where(|(_, kind), _| *kind == TypeId::of::<Shader>());
    }

    pub(crate) fn begin_frame(ctx: &mut Context) {
        let assets = &mut ctx.assets;
        let watcher = assets.reloads.watcher.as_mut();
        let changed = watcher.map(AssetWatcher::changed).unwrap_or_default();
        if !changed.is_empty() {
            assets.reload_where(|_, sources| changed.iter().any(|key| sources.files.contains(key)));
        }
        for announce in assets.reloads.announcements.drain(..) {
            announce(&mut ctx.events);
        }
    }

    pub(super) fn watch(&mut self, key: &AssetKey) {
        if let Some(watcher) = &mut self.reloads.watcher {
            watcher.watch(key);
        }
    }

    /// Whether an asset is being loaded, or is made from one that is.
    pub(super) fn would_loop(&self, job: &Job) -> bool {
        let (mut pending, mut seen) = (vec![job], BTreeSet::new());
        while let Some(job) = pending.pop() {
            if self.loading.iter().any(|(other, _)| other == job) {
                return true;
            }
            if let Some(record) = self.reloads.records.get(job) {
                pending.extend(
                    record
                        .sources
                        .assets
                        .iter()
                        .filter(|used| seen.insert(*used)),
                );
            }
        }
        false
    }

    /// Reloads an asset if this round has yet to, after those that it is made from.
    pub(super) fn refresh(&mut self, job: &Job) {
        let (Some(changed), Some(record)) = (
            self.reloads.stale.remove(job),
            self.reloads.records.get(job),
        ) else {
            return;
        };
        let (used, reload) = (record.sources.assets.clone(), record.reload);
        used.iter().for_each(|used| self.refresh(used));
        let fresh = self.reloads.fresh.as_ref();
        if changed || fresh.is_some_and(|fresh| !fresh.is_disjoint(&used)) {
            let outcome = reload(self, job);
            if let (Ok(()), Some(fresh)) = (&outcome, &mut self.reloads.fresh) {
                tracing::debug!("reloaded {}", job.0);
                fresh.insert(job.clone());
            }
            self.reloads.set_error(job.clone(), outcome.as_ref().err());
        }
    }

    fn reload_where(&mut self, chosen: impl Fn(&Job, &Sources) -> bool) {
        if !self.loading.is_empty() {
            return;
        }
        self.reloads.mark(chosen);
        self.reloads.fresh = Some(BTreeSet::new());
        while let Some(job) = self.reloads.stale.keys().next().cloned() {
            self.refresh(&job);
        }
        self.reloads.fresh = None;
    }

    fn reload_as<T: Asset>(&mut self, job: &Job) -> Result {
        let Some(handle) = self.find::<T>(job.0.as_path()) else {
            return Ok(());
        };
        let entry = self.shelf_mut().get_mut(handle);
        let Some(mut value) = entry.and_then(|entry| entry.value.take()) else {
            return Ok(());
        };
        let (outcome, files, sources) =
            self.run_loader(job, |bytes, loader| value.reload(bytes, loader));
        let Some(entry) = self.shelf_mut().get_mut(handle) else {
            value.unload(self);
            return Ok(());
        };
        entry.value = Some(value);
        if outcome.is_ok() {
            (entry.files, entry.version) = (files, entry.version + 1);
            self.reloads.remember::<T>(job.clone(), sources);
            let announce = move |events: &mut Events| events.trigger(Reloaded { handle });
            self.reloads.announcements.push(Box::new(announce));
        } else if let Some(record) = self.reloads.records.get_mut(job) {
            // The mend may be to a file that only the broken version names.
            record.sources.extend(sources);
        }
        outcome
    }
}
