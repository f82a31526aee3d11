use crate::FileError;
use std::{fmt::Debug, path::Path};

/// Stands between a game and its [`UserFiles`](super::UserFiles), to record or replay them. Names
/// and sizes have been checked.
#[doc(hidden)]
pub trait Relay: Debug + Send + Sync {
    fn folder(&self) -> Option<&Path>;
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError>;
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError>;
    fn remove(&self, name: &str) -> Result<(), FileError>;
    /// `prefix` is empty or ends in a slash.
    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError>;
}

impl FileError {
    /// A failure to read or write that is known only by its message.
    #[doc(hidden)]
    pub fn relayed(name: &str, writing: bool, cause: &str) -> Self {
        let (path, cause) = (name.into(), std::io::Error::other(cause));
        if writing {
            Self::Write { path, cause }
        } else {
            Self::Read { path, cause }
        }
    }
}
