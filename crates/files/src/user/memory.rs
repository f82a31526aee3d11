//! User files that are only in memory.

use crate::case::{self, fold};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each file's name and bytes, under its folded name. No two names differ only in case.
#[derive(Debug, Default)]
pub(super) struct Memory(BTreeMap<String, (String, Vec<u8>)>);

impl Memory {
    pub(super) fn get(&self, name: &str) -> Option<&[u8]> {
        Some(&self.0.get(&fold(name))?.1)
    }

    pub(super) fn insert(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(fold(name), (name.into(), bytes));
    }

    pub(super) fn remove(&mut self, name: &str) -> Option<Vec<u8>> {
        Some(self.0.remove(&fold(name))?.1)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.values().map(|(name, _)| name)
    }

    /// `name` as it is really spelt, if that differs.
    pub(super) fn respell(&self, name: &str) -> Option<PathBuf> {
        case::respell(Path::new(name), |folder, _| {
            let depth = folder.iter().count();
            let parts: Vec<_> = name.split('/').take(depth + 1).collect();
            let file = fold(&parts.join("/"));
            let folder = format!("{file}/");
            let next = self.0.range(folder.clone()..).next();
            let inside = next.filter(|(key, _)| key.starts_with(&folder));
            let (real, _) = self.0.get(&file).or(inside.map(|(_, found)| found))?;
            real.split('/').nth(depth).map(Into::into)
        })
    }
}
