//! User files that are only in memory.

use super::Storage;
use crate::{FileError, case, case::fold, lock};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Each file's name and bytes, by its case-folded name. No two names differ only in case.
#[derive(Debug, Default)]
pub(super) struct Memory(Mutex<BTreeMap<String, (String, Vec<u8>)>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        Ok(lock(&self.0).get(&fold(name)).map(|file| file.1.clone()))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        lock(&self.0).insert(fold(name), (name.into(), bytes.into()));
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        lock(&self.0).remove(&fold(name));
        Ok(())
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let files = lock(&self.0);
        let names = files.values().map(|(name, _)| name);
        Ok(names.filter(|it| it.starts_with(prefix)).cloned().collect())
    }

    fn actual_spelling(&self, name: &str) -> Option<PathBuf> {
        let files = lock(&self.0);
        case::actual_spelling(Path::new(name), |folder, _| {
            let depth = folder.iter().count();
            let parts: Vec<_> = name.split('/').take(depth + 1).collect();
            let file = fold(&parts.join("/"));
            let folder = format!("{file}/");
            let next = files.range(folder.clone()..).next();
            let inside = next.filter(|(key, _)| key.starts_with(&folder));
            let (real, _) = files.get(&file).or(inside.map(|(_, found)| found))?;
            real.split('/').nth(depth).map(Into::into)
        })
    }
}
