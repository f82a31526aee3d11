//! Reports which assets have changed on disk.

mod route;
mod shared;

use crate::{AssetKey, AssetSource, lock};
use shared::{Pending, SharedWatcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Instant;

/// Reports which assets have been written, replaced or deleted.
///
/// It follows a path, not a file: renaming over it, pointing a link elsewhere and replacing its
/// folder all count. The watchers of a process share one thread and one handle from the system,
/// which start with the first file. If the system refuses, one warning is logged.
#[derive(Debug)]
pub struct AssetWatcher {
    source: AssetSource,
    pending: Pending,
    /// The folder entries that lead to each asset.
    routes: BTreeMap<AssetKey, Vec<PathBuf>>,
    folders: BTreeSet<PathBuf>,
}

impl AssetWatcher {
    /// Watches nothing yet.
    pub fn new(source: &AssetSource) -> Self {
        Self {
            source: source.clone(),
            pending: Pending::default(),
            routes: BTreeMap::new(),
            folders: BTreeSet::new(),
        }
    }

    /// Watches an asset, which need not exist. Call it before reading, so that no save is missed.
    /// An embedded asset is left out.
    pub fn watch(&mut self, key: &AssetKey) {
        if !self.routes.contains_key(key) {
            self.follow(key, &mut None);
        }
    }

    /// Whether any file is being watched.
    pub fn is_watching(&self) -> bool {
        !self.folders.is_empty()
    }

    /// The assets that have changed and then stayed the same for 50 ms, sorted. On Linux, the wait
    /// is two seconds for a file that is still open for writing. With no change, this allocates nothing.
    pub fn changed(&mut self) -> Vec<AssetKey> {
        let settled: Vec<_> = lock(&self.pending)
            .extract_if(.., |_, due| *due <= Instant::now())
            .map(|(key, _)| key)
            .collect();
        let mut renewed = Some(BTreeSet::new());
        for key in &settled {
            self.follow(key, &mut renewed);
        }
        settled
    }

    /// Watches the folders that lead to an asset. After a change, one may have been replaced by another
    /// of the same name, so with `renewed` each known folder is watched again, once.
    fn follow(&mut self, key: &AssetKey, renewed: &mut Option<BTreeSet<PathBuf>>) {
        let places = self.source.places_on_disk(key);
        let Some(shared) = (!places.is_empty()).then(SharedWatcher::get).flatten() else {
            return;
        };
        let routes = || -> Vec<_> {
            let each = places.iter().flat_map(|place| route::to(place, key));
            each.collect()
        };
        let route = routes();
        for folder in route.iter().filter_map(|entry| entry.parent()) {
            if !self.folders.contains(folder) {
                if shared.add_folder(folder) {
                    self.folders.insert(folder.into());
                }
            } else if renewed
                .as_mut()
                .is_some_and(|done| done.insert(folder.into()))
            {
                shared.rewatch_folder(folder);
            }
        }
        let old = self.routes.remove(key).unwrap_or_default();
        shared.listen(&self.pending, key, &old, &route);
        // A folder that was made just now, before its parent was watched, sent no event.
        if routes() != route {
            lock(&self.pending).insert(key.clone(), Instant::now());
        }
        self.routes.insert(key.clone(), route);
    }
}

impl Drop for AssetWatcher {
    fn drop(&mut self) {
        let Some(shared) = (!self.routes.is_empty()).then(SharedWatcher::get).flatten() else {
            return;
        };
        for (key, route) in &self.routes {
            shared.listen(&self.pending, key, route, &[]);
        }
        self.folders
            .iter()
            .for_each(|folder| shared.remove_folder(folder));
    }
}
