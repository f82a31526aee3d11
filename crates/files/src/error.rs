use std::io;
use std::path::PathBuf;
use std::str::Utf8Error;

/// Why a file could not be read or written. The message is one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The asset is in none of the places searched.
    #[error("cannot find {path}: tried {}", list(.tried))]
    #[non_exhaustive]
    NotFound {
        /// The asset asked for.
        path: PathBuf,
        /// The paths tried, in order.
        tried: Vec<PathBuf>,
    },
    /// The path differs only in letter case from a file or folder. Case matters on every system.
    #[error("cannot use {path}: its letter case differs from that of {real}")]
    #[non_exhaustive]
    WrongCase {
        /// The path asked for.
        path: PathBuf,
        /// The path as it is really spelt.
        real: PathBuf,
    },
    /// The path leads to a folder, a pipe or a device.
    #[error("cannot read {path}: it is not a file")]
    #[non_exhaustive]
    NotAFile {
        /// What was found.
        path: PathBuf,
    },
    /// The file is over the [size limit](crate::AssetSource::size_limit), and was not read.
    #[error("cannot read {path}: it is {size} bytes, over the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The file.
        path: PathBuf,
        /// Its size in bytes.
        size: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// The file is not UTF-8.
    #[error("cannot read {path} as UTF-8 text: {cause}")]
    #[non_exhaustive]
    NotUtf8 {
        /// The file.
        path: PathBuf,
        /// Where the first bad byte is.
        cause: Utf8Error,
    },
    /// The name is not one that [`UserFiles`](crate::UserFiles) takes.
    #[error("cannot use {name:?} as a file name: {reason}")]
    #[non_exhaustive]
    BadName {
        /// The name.
        name: String,
        /// The rule that it breaks.
        reason: &'static str,
    },
    /// The system failed to read the file.
    #[error("cannot read {path}: {cause}")]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system failed to write the file. What was there before is unchanged.
    #[error("cannot write {path}: {cause}")]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl FileError {
    /// A [`Read`](Self::Read) error, for a [`Storage`](crate::Storage) to return.
    pub fn read(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        let (path, cause) = (path.into(), io::Error::other(cause.to_string()));
        Self::Read { path, cause }
    }

    /// A [`Write`](Self::Write) error, for a [`Storage`](crate::Storage) to return.
    pub fn write(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        let (path, cause) = (path.into(), io::Error::other(cause.to_string()));
        Self::Write { path, cause }
    }
}

fn list(paths: &[PathBuf]) -> String {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    paths.join(", ")
}
