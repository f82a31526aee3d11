mod aside;
mod folder;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod game_folder;
mod locks;
mod memory;
mod storage;

pub use storage::Storage;

use crate::{AssetSource, FileError, names};
use folder::Folder;
use memory::Memory;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, sync::Arc};

/// The player's own files, such as saves and settings. They are in a folder on disk, in memory or in
/// another [`Storage`]. Clones share them.
///
/// A name is relative, with `/` between folders: `saves/slot 1.toml`. One that some desktop would
/// refuse, or that has a part starting with a dot, is an error everywhere. So is one that differs
/// only in letter case from a file or folder that is there. A file holds at most
/// [`AssetSource::DEFAULT_SIZE_LIMIT`] bytes.
///
/// ```
/// let files = njin_files::UserFiles::in_memory();
/// files.write("saves/first.txt", "level 3")?;
/// assert_eq!(files.read("saves/first.txt")?.unwrap(), b"level 3");
/// assert_eq!(files.list("saves")?, ["saves/first.txt"]);
/// # Ok::<(), njin_files::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct UserFiles(Arc<dyn Storage>);

impl UserFiles {
    /// Files that last as long as this value and its clones.
    pub fn in_memory() -> Self {
        Self::with_storage(Memory::default())
    }

    /// Files in `folder`, which the first write creates. A relative one starts at the present working
    /// directory.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        Self::with_storage(Folder {
            root: std::env::current_dir().unwrap_or_default().join(folder),
            listings: Default::default(),
        })
    }

    /// Files in `njin/<name>` under the platform's folder for user data, unless the user has no home.
    ///
    /// Each `id` has a folder of its own, which this may create. Its name is the words of `id` in
    /// lower case, joined by hyphens. A hash is added if `id` has symbols such as `+`, or if another
    /// game has that folder.
    ///
    /// In a browser, the files are in `localStorage`, under keys that start with `njin/` and the id.
    pub fn for_game(id: &str) -> Option<Self> {
        crate::platform::user_files(id)
    }

    /// Files in a [`Storage`] of your own.
    pub fn with_storage(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(storage))
    }

    /// The folder on disk, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.0.folder()
    }

    /// What to call a file in a message: its whole path, or just its name if it is in memory or
    /// the game is being recorded or replayed.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    /// A file's bytes, or `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        self.check(name)?;
        self.0.read(name)
    }

    /// Writes a file so that a crash leaves the old contents or the new. It also removes the
    /// temporary files that earlier crashes left in the file's folder.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.check(name)?;
        let (bytes, limit) = (bytes.as_ref(), AssetSource::DEFAULT_SIZE_LIMIT);
        if bytes.len() as u64 > limit {
            let message = format!("it is over the limit of {limit} bytes");
            let cause = io::Error::new(ErrorKind::FileTooLarge, message);
            let path = self.path(name);
            return Err(FileError::Write { path, cause });
        }
        self.0.write(name, bytes)
    }

    /// Removes a file. A missing file is not an error.
    pub fn remove(&self, name: &str) -> Result<(), FileError> {
        self.check(name)?;
        self.0.remove(name)
    }

    /// The names of the files in `folder` and its subfolders, sorted. Each starts with `folder`, and
    /// `""` lists them all.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let prefix = match folder.trim_end_matches('/') {
            "" => String::new(),
            folder => self.check(folder).map(|()| format!("{folder}/"))?,
        };
        let mut found = self.0.list(&prefix)?;
        found.sort();
        Ok(found)
    }

    /// Renames a file that cannot be read, and returns its new name: the first of `NAME.damaged`,
    /// `NAME.damaged-2` and so on that is free. A missing file is an error.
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
        self.0.set_aside(name)?.ok_or_else(|| FileError::NotFound {
            path: name.into(),
            tried: vec![self.path(name)],
        })
    }

    /// Runs `work` while no other copy of the game is in this method, so that a file can be read,
    /// changed and written without losing the other's change. `work` must not call it again.
    pub fn exclusively<R>(&self, work: impl FnOnce() -> R) -> R {
        // If the folder cannot be locked, the work is still tried.
        let _lock = self.folder().map(|root| {
            fs::create_dir_all(root)?;
            locks::acquire(root, locks::EXCLUSIVE)
        });
        work()
    }

    fn check(&self, name: &str) -> Result<(), FileError> {
        names::check(name)?;
        let (path, real) = (name.into(), self.0.actual_spelling(name));
        real.map_or(Ok(()), |real| Err(FileError::WrongCase { path, real }))
    }
}
