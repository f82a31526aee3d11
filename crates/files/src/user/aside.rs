//! Renaming a file that cannot be read.

use super::locks;
use crate::{FileError, case::Listings, names, retry::while_in_use};
use std::{fs, path::Path};

/// Renames a file in `root` to its [`free_name`], unless it is missing.
pub(super) fn rename_aside(root: &Path, name: &str) -> Result<Option<String>, FileError> {
    // Keeps another copy of the game from taking the free name first.
    let _lock = locks::acquire(root, locks::WRITERS);
    let listings = Listings::default();
    let exists = |name: &str| root.join(name).symlink_metadata().is_ok();
    let is_misspelt = |name: &str| listings.actual_spelling(root, Path::new(name)).is_some();
    if !exists(name) || is_misspelt(name) {
        return Ok(None);
    }
    let free = free_name(name, |other| exists(other) || is_misspelt(other));
    let path = root.join(name);
    match while_in_use(|| fs::rename(&path, root.join(&free))) {
        Ok(()) => Ok(Some(free)),
        Err(cause) => Err(FileError::Write { path, cause }),
    }
}

/// The first of `NAME.damaged`, `NAME.damaged-2` and so on that is not taken.
pub(super) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    let mut names = (1_u64..).map(|number| {
        let ending = match number {
            1 => ".damaged".into(),
            _ => format!(".damaged-{number}"),
        };
        let end = name.floor_char_boundary(start + names::LONGEST_PART - ending.len());
        format!("{}{ending}", &name[..end])
    });
    names
        .find(|free| free != name && !is_taken(free))
        .expect("there are more numbers than files")
}
