//! User files in a folder on disk.

use super::{Storage, aside::rename_aside, locks};
use crate::{AssetSource, FileError, atomic::TEMP_PREFIX, names, walk::files_under, write_atomic};
use crate::{case::Listings, retry::while_in_use, source::Found};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

#[derive(Debug)]
pub(super) struct Folder {
    pub(super) root: PathBuf,
    pub(super) listings: Listings,
}

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        Found::on_disk(self.path(name))?
            .map(|found| found.read(AssetSource::DEFAULT_SIZE_LIMIT))
            .transpose()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.path(name);
        // A failed clean-up must not stop the save, and the write reports any real trouble.
        let _lock = remove_temp_files(&self.root, path.parent().unwrap_or(&self.root));
        write_atomic(path, bytes)
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        let path = self.path(name);
        match while_in_use(|| fs::remove_file(&path)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(FileError::Write { path, cause })
            }
            _ => Ok(()),
        }
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let path = self.path(prefix);
        let files = files_under(&path).map_err(|cause| FileError::Read { path, cause })?;
        let files = files.iter().filter_map(|file| file.to_str());
        let found = files.map(|file| format!("{prefix}{}", file.replace(MAIN_SEPARATOR, "/")));
        Ok(found.filter(|name| names::check(name).is_ok()).collect())
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.root)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    fn actual_spelling(&self, name: &str) -> Option<PathBuf> {
        self.listings.actual_spelling(&self.root, Path::new(name))
    }

    fn set_aside(&self, name: &str) -> Result<Option<String>, FileError> {
        rename_aside(&self.root, name)
    }
}

/// Removes the temporary files that killed writers left in `folder`, and returns a lock to hold while
/// writing.
///
/// Writers share that lock. So a process that can take it exclusively knows that no temporary file is in
/// use, even with a second copy of the game running.
fn remove_temp_files(root: &Path, folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = locks::open(root, locks::WRITERS)?;
    if lock.try_lock().is_ok() {
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX) {
                // One that is in use is left for the next write, and not waited for.
                _ = fs::remove_file(entry.path());
            }
        }
        lock.unlock()?;
    }
    lock.lock_shared()?;
    Ok(lock)
}
