use super::{Asset, Assets};
use njin_core::{Slot, Slots};
use njin_files::AssetKey;
use rustc_hash::FxHashMap;
use std::{any::Any, fmt, hash, marker::PhantomData, path::Path};

/// Names a loaded [`Asset`].
pub struct Handle<T>(Slot, PhantomData<fn() -> T>);

// Deriving would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> hash::Hash for Handle<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0).finish()
    }
}

pub(super) struct Entry<T> {
    /// Missing while it reloads.
    pub(super) value: Option<T>,
    pub(super) version: u32,
    pub(super) files: Vec<AssetKey>,
}

/// The loaded assets of one type.
pub(super) struct Store<T> {
    by_key: FxHashMap<AssetKey, Slot>,
    entries: Slots<Entry<T>>,
}

impl<T> Store<T> {
    pub(super) fn new() -> Self {
        Self {
            by_key: FxHashMap::default(),
            entries: Slots::new(),
        }
    }

    pub(super) fn find(&self, path: &Path) -> Option<Handle<T>> {
        self.by_key.get(path).map(|slot| Handle(*slot, PhantomData))
    }

    pub(super) fn get(&self, handle: Handle<T>) -> Option<&Entry<T>> {
        self.entries.get(handle.0)
    }

    pub(super) fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut Entry<T>> {
        self.entries.get_mut(handle.0)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.entries.iter().map(|(_, entry)| entry)
    }

    pub(super) fn insert(&mut self, key: AssetKey, value: T, files: Vec<AssetKey>) -> Handle<T> {
        let slot = self.entries.insert(Entry {
            value: Some(value),
            version: 0,
            files,
        });
        self.by_key.insert(key, slot);
        Handle(slot, PhantomData)
    }
}

/// A [`Store`] of any type.
pub(super) trait AnyStore: Any {
    /// Removes an asset, and returns a function that frees it.
    fn take(&mut self, key: &AssetKey) -> Option<Box<dyn FnOnce(&mut Assets)>>;
}

impl<T: Asset> AnyStore for Store<T> {
    fn take(&mut self, key: &AssetKey) -> Option<Box<dyn FnOnce(&mut Assets)>> {
        let entry = self.entries.remove(self.by_key.remove(key)?)?;
        let value = entry.value?;
        Some(Box::new(|assets| value.unload(assets)))
    }
}
