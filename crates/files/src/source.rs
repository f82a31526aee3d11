use crate::{AssetKey, AssetStream, FileError};
use std::env;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Finds and reads a game's assets, however the game was started. Cheap to clone.
///
/// Each asset is looked for in the asset folder under these places, and the first hit wins:
///
/// 1. `CARGO_MANIFEST_DIR`, which `cargo run` and `cargo test` set;
/// 2. the executable's folder, for a shipped game;
/// 3. the working directory, for `target/release/game` started from the project root.
///
/// Paths are normalised as [`AssetKey`] describes. An absolute path is used as it is, and `..` may lead
/// out of the folder: this is not a sandbox.
#[derive(Clone, Debug)]
pub struct AssetSource {
    folders: Arc<[PathBuf]>,
    size_limit: u64,
}

/// Looks in a folder named `assets`.
impl Default for AssetSource {
    fn default() -> Self {
        Self::new("assets")
    }
}

impl AssetSource {
    /// 256 MiB: far above any sprite sheet or sound, and too little to exhaust a player's memory.
    pub const DEFAULT_SIZE_LIMIT: u64 = 256 << 20;

    /// Looks in `folder` under each of the three places, or in `folder` alone if it is absolute.
    ///
    /// The places are fixed now: a later change of working directory does not move them.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let folder = AssetKey::new(folder);
        let executable = env::current_exe().ok();
        let places = [
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            executable
                .as_deref()
                .and_then(Path::parent)
                .map(Path::to_owned),
            Some(env::current_dir().unwrap_or_default()),
        ];
        Self {
            folders: places
                .iter()
                .flatten()
                .map(|place| place.join(&folder))
                .collect(),
            size_limit: Self::DEFAULT_SIZE_LIMIT,
        }
    }

    /// Sets the largest file, in bytes, that [`read`](Self::read) and [`read_text`](Self::read_text) take.
    #[must_use]
    pub fn size_limit(mut self, bytes: u64) -> Self {
        self.size_limit = bytes;
        self
    }

    /// Reads a whole asset. One over the size limit is refused before any of it is read.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, FileError> {
        self.find(path.as_ref())?.read(self.size_limit)
    }

    /// Reads a whole asset as UTF-8, without its byte-order mark. Line endings are kept.
    pub fn read_text(&self, path: impl AsRef<Path>) -> Result<String, FileError> {
        let found = self.find(path.as_ref())?;
        let mut text = String::from_utf8(found.read(self.size_limit)?).map_err(|error| {
            FileError::NotUtf8 {
                path: found.path,
                cause: error.utf8_error(),
            }
        })?;
        if text.starts_with(BYTE_ORDER_MARK) {
            text.remove(0);
        }
        Ok(text)
    }

    /// Opens an asset for streaming, as music is. The size limit does not apply.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<AssetStream, FileError> {
        let Found { path, size } = self.find(path.as_ref())?;
        let file = File::open(&path).map_err(|cause| FileError::Read { path, cause })?;
        Ok(AssetStream::new(file, size))
    }

    /// The file on disk that `path` stands for.
    pub fn locate(&self, path: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        Ok(self.find(path.as_ref())?.path)
    }

    fn find(&self, asked: &Path) -> Result<Found, FileError> {
        let key = AssetKey::new(asked);
        let mut tried = Vec::new();
        for folder in self.folders.iter() {
            // Places can coincide, and joining an absolute path gives that path every time.
            let path = folder.join(&key);
            if tried.contains(&path) {
                continue;
            }
            // Looked at before it is opened, because opening a pipe would block.
            match fs::metadata(&path) {
                Ok(entry) if entry.is_file() => {
                    return Ok(Found {
                        path,
                        size: entry.len(),
                    });
                }
                Ok(_) => return Err(FileError::NotAFile { path }),
                Err(cause) => match cause.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => tried.push(path),
                    _ => return Err(FileError::Read { path, cause }),
                },
            }
        }
        Err(FileError::NotFound {
            path: asked.to_owned(),
            tried,
        })
    }
}

struct Found {
    path: PathBuf,
    size: u64,
}

impl Found {
    fn read(&self, limit: u64) -> Result<Vec<u8>, FileError> {
        let (path, size) = (self.path.clone(), self.size);
        if size > limit {
            return Err(FileError::TooLarge { path, size, limit });
        }
        fs::read(&path).map_err(|cause| FileError::Read { path, cause })
    }
}
