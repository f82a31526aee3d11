//! The one `notify` watcher of a process. Linux gives a user only 128, and a process may hold hundreds
//! of headless games.
//!
//! notify's debouncers wait one fixed time for every event. This waits longer for a file that is still
//! open for writing, so that a slow export is not read half written.

use crate::{AssetKey, lock};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{
    ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::{Duration, Instant};

/// Editors save in several steps.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// How long a writer that has not closed the file is waited for.
const OPEN_FILE_DEBOUNCE: Duration = Duration::from_secs(2);

/// When each changed asset will count as saved.
pub(super) type Pending = Arc<Mutex<BTreeMap<AssetKey, Instant>>>;
type Listeners = BTreeMap<PathBuf, Vec<(Pending, AssetKey)>>;

pub(super) struct SharedWatcher {
    /// The watcher, and a reference count for each folder. The event thread never locks it, since
    /// `watch` waits for that thread.
    system: Mutex<(RecommendedWatcher, BTreeMap<PathBuf, usize>)>,
    listeners: Arc<Mutex<Listeners>>,
}

impl SharedWatcher {
    pub(super) fn get() -> Option<&'static Self> {
        static SHARED: OnceLock<Option<SharedWatcher>> = OnceLock::new();
        SHARED
            .get_or_init(|| Self::start().inspect_err(warn).ok())
            .as_ref()
    }

    fn start() -> notify::Result<Self> {
        let listeners = Arc::<Mutex<Listeners>>::default();
        let shared = listeners.clone();
        let handler = move |event: notify::Result<Event>| match event {
            Ok(event) => deliver(&event, &lock(&shared)),
            Err(error) => warn(&error),
        };
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = notify::Config::default().with_event_kinds(kinds);
        Ok(Self {
            system: Mutex::new((RecommendedWatcher::new(handler, config)?, BTreeMap::new())),
            listeners,
        })
    }

    /// Watches a folder until `remove_folder`, and returns whether it could.
    pub(super) fn add_folder(&self, folder: &Path) -> bool {
        let (watcher, counts) = &mut *lock(&self.system);
        let watched = watch(watcher, folder);
        if watched {
            *counts.entry(folder.into()).or_default() += 1;
        }
        watched
    }

    pub(super) fn rewatch_folder(&self, folder: &Path) {
        watch(&mut lock(&self.system).0, folder);
    }

    pub(super) fn remove_folder(&self, folder: &Path) {
        let (watcher, counts) = &mut *lock(&self.system);
        match counts.get_mut(folder) {
            Some(count) if *count > 1 => *count -= 1,
            _ => {
                counts.remove(folder);
                // A deleted folder has lost its watch already.
                _ = watcher.unwatch(folder);
            }
        }
    }

    /// Reports events on the `new` paths as changes to `key`, and stops doing so for the `old`.
    pub(super) fn listen(
        &self,
        pending: &Pending,
        key: &AssetKey,
        old: &[PathBuf],
        new: &[PathBuf],
    ) {
        let mut listeners = lock(&self.listeners);
        for entry in old {
            if let Some(list) = listeners.get_mut(entry) {
                list.retain(|(other, asset)| !(Arc::ptr_eq(other, pending) && asset == key));
                if list.is_empty() {
                    listeners.remove(entry);
                }
            }
        }
        for entry in new {
            let list = listeners.entry(entry.clone()).or_default();
            list.push((pending.clone(), key.clone()));
        }
    }
}

fn watch(watcher: &mut RecommendedWatcher, folder: &Path) -> bool {
    match watcher.watch(folder, RecursiveMode::NonRecursive) {
        Ok(()) => return true,
        Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {}
        Err(error) => warn(&error),
    }
    false
}

fn deliver(event: &Event, listeners: &Listeners) {
    let post = |list: &Vec<(Pending, AssetKey)>, wait| {
        for (pending, key) in list {
            lock(pending).insert(key.clone(), Instant::now() + wait);
        }
    };
    if event.need_rescan() {
        return listeners.values().for_each(|list| post(list, DEBOUNCE));
    }
    for path in &event.paths {
        let Some(list) = listeners.get(path) else {
            continue;
        };
        match event.kind {
            EventKind::Modify(ModifyKind::Name(_)) => post(list, DEBOUNCE),
            // Some systems call a folder modified when anything in it is.
            EventKind::Modify(_) if path.is_dir() => {}
            // Only Linux tells when the file is closed.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                post(list, OPEN_FILE_DEBOUNCE);
            }
            EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => {}
            _ => post(list, DEBOUNCE),
        }
    }
}

fn warn(error: &notify::Error) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| tracing::warn!("cannot watch files, so saves may be missed: {error}"));
}
