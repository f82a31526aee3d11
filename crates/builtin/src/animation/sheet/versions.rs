//! How the clones of a sheet find its newest version, once its file has been reloaded.

use super::{SheetData, SpriteSheet};
use crate::animation::Clip;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A sheet's place among the versions of one file.
#[derive(Clone, Default)]
pub(in crate::animation) struct Versions {
    newest: Arc<Newest>,
    version: u32,
    /// The clips that were given in code, which a newer version gets too.
    pub(in crate::animation) added: Vec<(Arc<str>, Clip)>,
}

#[derive(Default)]
struct Newest {
    /// Apart from the lock, since every animator reads it every frame.
    version: AtomicU32,
    sheet: Mutex<Weak<SheetData>>,
}

impl Versions {
    pub(in crate::animation) fn is_same_sheet(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.newest, &other.newest) && self.added == other.added
    }
}

impl SpriteSheet {
    /// Makes `data` the newest version of this sheet and its clones.
    pub(in crate::animation) fn supersede(&mut self, mut data: SheetData) {
        data.versions = self.0.versions.clone();
        data.versions.version += 1;
        *self = data.finish();
        let Versions {
            newest, version, ..
        } = &self.0.versions;
        *newest.sheet.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&self.0);
        newest.version.store(*version, Ordering::Release);
    }

    /// The newest version, unless this is it. It lacks the added clips that no longer fit.
    #[inline]
    pub(in crate::animation) fn newer(&self) -> Option<Self> {
        let own = &self.0.versions;
        (own.newest.version.load(Ordering::Acquire) != own.version).then(|| self.newest())?
    }

    #[cold]
    fn newest(&self) -> Option<Self> {
        let Versions { newest, added, .. } = &self.0.versions;
        let mut sheet = Self(
            newest
                .sheet
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .upgrade()?,
        );
        for (name, clip) in added {
            let data = Arc::make_mut(&mut sheet.0);
            data.versions.added.push((name.clone(), clip.clone()));
            if clip.check(data.frames.len()).is_ok() {
                data.set_clip(name, clip.clone());
            }
        }
        Some(sheet)
    }
}
