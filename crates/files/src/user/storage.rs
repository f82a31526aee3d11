use super::aside::{free_name, rename_aside};
use crate::{FileError, case::fold};
use std::fmt::Debug;
use std::path::{Path, PathBuf};

/// Where [`UserFiles`](super::UserFiles) keeps its files. A folder and memory are built in; implement it
/// for another place, such as a browser's storage, and pass that to
/// [`UserFiles::with_storage`](super::UserFiles::with_storage).
///
/// `UserFiles` checks each name and size before it calls these methods. Report a failure with
/// [`FileError::read`] or [`FileError::write`].
///
/// ```
/// # use njin_files::{FileError, Storage, UserFiles};
/// /// A demo build that can load saves but not change them.
/// #[derive(Debug)]
/// struct ReadOnly(UserFiles);
///
/// impl Storage for ReadOnly {
///     fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
///         self.0.read(name)
///     }
///
///     fn write(&self, name: &str, _: &[u8]) -> Result<(), FileError> {
///         Err(FileError::write(name, "this is a demo"))
///     }
///
///     fn remove(&self, name: &str) -> Result<(), FileError> {
///         Err(FileError::write(name, "this is a demo"))
///     }
///
///     fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
///         self.0.list(prefix)
///     }
/// }
///
/// let files = UserFiles::with_storage(ReadOnly(UserFiles::in_memory()));
/// let error = files.write("save", "level 3").unwrap_err();
/// assert_eq!(error.to_string(), "cannot write save: this is a demo");
/// ```
pub trait Storage: Debug + Send + Sync {
    /// A file's bytes, or `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError>;

    /// Creates or replaces a file. A failure or a crash must leave the old contents or the new.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError>;

    /// Removes a file. A missing file is not an error.
    fn remove(&self, name: &str) -> Result<(), FileError>;

    /// The whole names of the files that start with `prefix`, in any order. `prefix` is empty or ends
    /// in a slash.
    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError>;

    /// The folder on disk that holds the files, if there is one. Copies of a game lock a file in it to
    /// take turns.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// What to call a file in a message. By default, its name.
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    /// If a stored file or folder has this name in another letter case, the name as it is stored. Using
    /// `name` is then an error. By default, nothing is checked.
    fn actual_spelling(&self, name: &str) -> Option<PathBuf> {
        let _ = name;
        None
    }

    /// Does the work of [`UserFiles::set_aside`](super::UserFiles::set_aside), or returns `None` if there
    /// is no such file.
    ///
    /// By default it copies the file and removes the original. Its result then depends only on what the
    /// other methods return, which a replay relies on.
    fn set_aside(&self, name: &str) -> Result<Option<String>, FileError> {
        let taken = self.list(&name[..name.rfind('/').map_or(0, |slash| slash + 1)])?;
        let free = free_name(name, |other| taken.iter().any(|it| fold(it) == fold(other)));
        match self.read(name) {
            Ok(None) => return Ok(None),
            Ok(Some(bytes)) => {
                self.write(&free, &bytes)?;
                self.remove(name)?;
            }
            Err(error) => {
                // An unreadable file can only be renamed. The second read shows whether that worked.
                if let Some(root) = self.folder() {
                    _ = rename_aside(root, name);
                }
                if self.read(name)?.is_some() {
                    return Err(error);
                }
            }
        }
        Ok(Some(free))
    }
}
