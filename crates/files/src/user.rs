mod aside;
mod home;
mod memory;
mod relay;

pub use relay::Relay;

use crate::{AssetSource, FileError, atomic::DRAFT_PREFIX, names, walk::files_under, write_atomic};
use crate::{case::Listings, source::Found};
use memory::Memory;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The file that writers lock.
const WRITERS: &str = ".njin-lock";

/// The player's own files, such as saves and settings: a folder on disk, or memory. Clones share them.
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
pub struct UserFiles(Place);

#[derive(Clone, Debug)]
enum Place {
    Disk(Arc<Path>, Listings),
    Memory(Arc<Mutex<Memory>>),
    Relayed(Arc<dyn Relay>),
}

impl UserFiles {
    /// Files that last as long as this value and its clones.
    pub fn in_memory() -> Self {
        Self(Place::Memory(Arc::default()))
    }

    /// Files in `folder`, which the first write creates. A relative one starts at the present working
    /// directory.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        let folder = std::env::current_dir().unwrap_or_default().join(folder);
        Self(Place::Disk(folder.into(), Listings::default()))
    }

    /// Files in `njin/<name>` under the platform's folder for user data, unless the user has no home.
    ///
    /// Each `id` has a folder of its own, which this may create. Its name is the words of `id` in
    /// lower case, joined by hyphens. A hash is added if `id` has symbols such as `+`, or if another
    /// game has that folder.
    pub fn for_game(id: &str) -> Option<Self> {
        // The extra level keeps a game called "Fonts" or "Steam" out of another program's folder.
        let games = directories::BaseDirs::new()?.data_dir().join("njin");
        Some(Self::in_folder(home::folder(&games, id)))
    }

    /// Files that `relay` answers for.
    #[doc(hidden)]
    pub fn relayed(relay: impl Relay + 'static) -> Self {
        Self(Place::Relayed(Arc::new(relay)))
    }

    /// The folder on disk, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        match &self.0 {
            Place::Disk(folder, _) => Some(folder),
            Place::Memory(_) => None,
            Place::Relayed(relay) => relay.folder(),
        }
    }

    /// What to call a file in a message: its whole path, or just its name if it is in memory or
    /// the game is being recorded or replayed.
    pub fn path(&self, name: &str) -> PathBuf {
        match &self.0 {
            Place::Disk(folder, _) => folder.join(name),
            Place::Memory(_) | Place::Relayed(_) => name.into(),
        }
    }

    /// A file's bytes, or `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        self.check(name)?;
        match &self.0 {
            Place::Relayed(relay) => relay.read(name),
            Place::Memory(files) => Ok(lock(files).get(name).map(Vec::from)),
            Place::Disk(folder, _) => Found::on_disk(folder.join(name))?
                .map(|found| found.read(AssetSource::DEFAULT_SIZE_LIMIT))
                .transpose(),
        }
    }

    /// Writes a file so that a crash leaves the old contents or the new, and clears away what
    /// earlier crashes left in its folder.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.check(name)?;
        let (path, bytes) = (self.path(name), bytes.as_ref());
        if bytes.len() as u64 > AssetSource::DEFAULT_SIZE_LIMIT {
            let limit = AssetSource::DEFAULT_SIZE_LIMIT;
            let cause = io::Error::new(
                ErrorKind::FileTooLarge,
                format!("it is over the limit of {limit} bytes"),
            );
            return Err(FileError::Write { path, cause });
        }
        match &self.0 {
            Place::Relayed(relay) => relay.write(name, bytes),
            Place::Memory(files) => {
                lock(files).insert(name, bytes.into());
                Ok(())
            }
            Place::Disk(root, _) => {
                // Tidying is no reason to lose a save, and the write reports any real trouble.
                let _writing = clear_drafts(root, path.parent().unwrap_or(root));
                write_atomic(path, bytes)
            }
        }
    }

    /// Removes a file. That there is none is no error.
    pub fn remove(&self, name: &str) -> Result<(), FileError> {
        self.check(name)?;
        let path = self.path(name);
        match &self.0 {
            Place::Relayed(relay) => relay.remove(name)?,
            Place::Memory(files) => drop(lock(files).remove(name)),
            Place::Disk(..) => match fs::remove_file(&path) {
                Err(cause) if cause.kind() != ErrorKind::NotFound => {
                    return Err(FileError::Write { path, cause });
                }
                _ => {}
            },
        }
        Ok(())
    }

    /// The names, which start with `folder`, of the files in it and in its subfolders, sorted.
    /// `""` lists them all.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let prefix = match folder.trim_end_matches('/') {
            "" => String::new(),
            folder => self.check(folder).map(|()| format!("{folder}/"))?,
        };
        let mut found: Vec<String> = match &self.0 {
            Place::Relayed(relay) => relay.list(&prefix)?,
            Place::Memory(files) => lock(files)
                .names()
                .filter(|name| name.starts_with(&prefix))
                .cloned()
                .collect(),
            Place::Disk(root, _) => {
                let path = root.join(&prefix);
                let files = files_under(&path).map_err(|cause| FileError::Read { path, cause })?;
                (files.iter())
                    .filter_map(|file| file.to_str())
                    .map(|file| prefix.clone() + &file.replace(std::path::MAIN_SEPARATOR, "/"))
                    .filter(|name| names::check(name).is_ok())
                    .collect()
            }
        };
        found.sort();
        Ok(found)
    }

    /// Runs `work` while no other copy of the game is in this method, so that a file can be read,
    /// changed and written without losing the other's change. `work` must not call it again.
    pub fn exclusively<R>(&self, work: impl FnOnce() -> R) -> R {
        // A folder that cannot be locked is no reason not to try the work.
        let _alone = self.folder().map(|root| {
            fs::create_dir_all(root)?;
            let file = lock_file(root, ".njin-turn")?;
            file.lock().map(|()| file)
        });
        work()
    }

    fn check(&self, name: &str) -> Result<(), FileError> {
        names::check(name)?;
        let real = match &self.0 {
            Place::Disk(root, listings) => listings.respell(root, Path::new(name)),
            Place::Memory(files) => lock(files).respell(name),
            Place::Relayed(_) => None,
        };
        let path = name.into();
        real.map_or(Ok(()), |real| Err(FileError::WrongCase { path, real }))
    }
}

fn lock(files: &Mutex<Memory>) -> MutexGuard<'_, Memory> {
    files.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lock_file(root: &Path, name: &str) -> io::Result<File> {
    File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(root.join(name))
}

/// Removes the drafts of killed writers from `folder`, and returns a lock to hold while writing.
///
/// Each writer shares the lock, and a process loses it when it dies. So whoever can have it alone
/// knows that no draft is in use, even with a second copy of the game running.
fn clear_drafts(root: &Path, folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = lock_file(root, WRITERS)?;
    if lock.try_lock().is_ok() {
        for entry in folder.read_dir()?.flatten() {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(DRAFT_PREFIX)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        lock.unlock()?;
    }
    lock.lock_shared()?;
    Ok(lock)
}
