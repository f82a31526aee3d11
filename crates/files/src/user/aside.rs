//! Moving a file that cannot be read out of the way.

use super::{Place, Relay, UserFiles, WRITERS, lock, lock_file};
use crate::{
    FileError,
    case::{Listings, fold},
    names,
};
use std::fs;
use std::path::Path;

impl UserFiles {
    /// Moves a file that cannot be read out of the way, and returns its new name: the first of
    /// `NAME.damaged`, `NAME.damaged-2` and so on that is free. That there is no such file is an error.
    ///
    /// ```
    /// let files = njin_files::UserFiles::in_memory();
    /// files.write("scores.txt", [0xff])?;
    /// assert_eq!(files.set_aside("scores.txt")?, "scores.txt.damaged");
    /// assert_eq!(files.read("scores.txt")?, None);
    /// # Ok::<(), njin_files::FileError>(())
    /// ```
    pub fn set_aside(&self, name: &str) -> Result<String, FileError> {
        self.check(name)?;
        let moved = match &self.0 {
            Place::Disk(root, listings) => on_disk(root, listings, name)?,
            Place::Relayed(relay) => relayed(&**relay, name)?,
            Place::Memory(files) => {
                let mut files = lock(files);
                files.remove(name).map(|bytes| {
                    let free = free_name(name, |other| files.get(other).is_some());
                    files.insert(&free, bytes);
                    free
                })
            }
        };
        moved.ok_or_else(|| FileError::NotFound {
            path: name.into(),
            tried: vec![self.path(name)],
        })
    }
}

fn on_disk(root: &Path, listings: &Listings, name: &str) -> Result<Option<String>, FileError> {
    // Keeps another copy of the game from taking the free name first.
    let _alone = lock_file(root, WRITERS).and_then(|file| file.lock().map(|()| file));
    let exists = |name: &str| root.join(name).symlink_metadata().is_ok();
    let is_misspelt = |name: &str| listings.respell(root, Path::new(name)).is_some();
    if !exists(name) || is_misspelt(name) {
        return Ok(None);
    }
    let free = free_name(name, |other| exists(other) || is_misspelt(other));
    let path = root.join(name);
    match fs::rename(&path, root.join(&free)) {
        Ok(()) => Ok(Some(free)),
        Err(cause) => Err(FileError::Write { path, cause }),
    }
}

/// The result depends only on the relay's answers, so that a replay gets the same one.
fn relayed(relay: &dyn Relay, name: &str) -> Result<Option<String>, FileError> {
    let taken = relay.list(&name[..name.rfind('/').map_or(0, |slash| slash + 1)])?;
    let free = free_name(name, |other| taken.iter().any(|it| fold(it) == fold(other)));
    match relay.read(name) {
        Ok(None) => return Ok(None),
        Ok(Some(bytes)) => {
            relay.write(&free, &bytes)?;
            relay.remove(name)?;
        }
        Err(error) => {
            // What cannot be read cannot be copied. The second read tells whether it has moved.
            if let Some(root) = relay.folder() {
                _ = on_disk(root, &Listings::default(), name);
            }
            if relay.read(name)?.is_some() {
                return Err(error);
            }
        }
    }
    Ok(Some(free))
}

fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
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
        .expect("the numbers outlast the files")
}
