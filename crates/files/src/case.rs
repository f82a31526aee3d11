//! Letter case counts in a path on every system. Names are compared with what their folder lists,
//! since the file systems of Windows and macOS would open a file by any spelling.

use crate::lock;
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The same text for names that differ only in case.
pub(crate) fn fold(name: &str) -> String {
    let upper = name.chars().flat_map(char::to_uppercase);
    upper.flat_map(char::to_lowercase).collect()
}

/// `path` as it is really spelt, if that differs. `real_name` finds a name in a folder.
pub(crate) fn actual_spelling(
    path: &Path,
    mut real_name: impl FnMut(&Path, &OsStr) -> Option<OsString>,
) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => real.push(real_name(&real, name).unwrap_or(name.into())),
            other => real.push(other),
        }
    }
    (real != path).then_some(real)
}

/// The names in one folder, each paired with its case-folded form.
#[derive(Default)]
pub(crate) struct Listing(BTreeSet<(String, OsString)>);

impl FromIterator<OsString> for Listing {
    fn from_iter<I: IntoIterator<Item = OsString>>(names: I) -> Self {
        let mut listing = Self::default();
        names.into_iter().for_each(|name| listing.insert(name));
        listing
    }
}

impl Listing {
    pub(crate) fn insert(&mut self, name: OsString) {
        self.0.insert((fold(&name.to_string_lossy()), name));
    }

    /// `name` if it is here, or else one that differs only in case.
    pub(crate) fn find(&self, name: &OsStr) -> Option<OsString> {
        let folded = fold(&name.to_string_lossy());
        let later = self.0.range((folded.clone(), OsString::new())..);
        let alike = later.take_while(|(other, _)| *other == folded);
        let real = alike.map(|(_, real)| real).min_by_key(|real| *real != name);
        real.cloned()
    }
}

/// The listings of folders on disk, each kept until its folder changes. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Listings(Arc<Mutex<BTreeMap<PathBuf, (SystemTime, Listing)>>>);

impl Listings {
    /// `path`, which starts at `root`, as it is really spelt, if that differs.
    pub(crate) fn actual_spelling(&self, root: &Path, path: &Path) -> Option<PathBuf> {
        actual_spelling(path, |folder, name| self.find(root.join(folder), name))
    }

    fn find(&self, folder: PathBuf, name: &OsStr) -> Option<OsString> {
        let modified = folder.metadata().ok()?.modified().ok()?;
        let mut listings = lock(&self.0);
        if let Entry::Occupied(known) = listings.entry(folder.clone()) {
            if known.get().0 == modified {
                return known.get().1.find(name);
            }
            known.remove();
        }
        let settled = has_settled(modified);
        let entries = folder.read_dir().ok()?.flatten();
        let listing: Listing = entries.map(|entry| entry.file_name()).collect();
        let real = listing.find(name);
        if settled {
            listings.insert(folder, (modified, listing));
        }
        real
    }
}

/// Whether enough time has passed that a new change would alter the folder's modification time.
/// FAT keeps times to two seconds.
fn has_settled(modified: SystemTime) -> bool {
    let since_epoch = modified.duration_since(UNIX_EPOCH).unwrap_or_default();
    let step = match since_epoch.subsec_nanos() {
        0 => Duration::from_secs(2),
        _ => Duration::from_millis(20),
    };
    modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) > step
}

// Deriving would list every file.
impl fmt::Debug for Listings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Listings").finish_non_exhaustive()
    }
}
