//! Lock files, by which running copies of a game take turns in the user folder. The system releases a
//! lock when its process dies.

use std::{fs::File, io, path::Path};

/// Every write holds a shared lock on this file.
pub(super) const WRITERS: &str = ".njin-lock";
/// Locked for the length of `UserFiles::exclusively`.
pub(super) const EXCLUSIVE: &str = ".njin-turn";

pub(super) fn open(root: &Path, name: &str) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).append(true).create(true);
    options.open(root.join(name))
}

/// Waits for the lock, and holds it until the result is dropped.
pub(super) fn acquire(root: &Path, name: &str) -> io::Result<File> {
    let file = open(root, name)?;
    file.lock().map(|()| file)
}
