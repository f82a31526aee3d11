use crate::{AssetKey, AssetStream, EmbeddedAssets, FileError, walk::files_under};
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
    embedded: Option<EmbeddedAssets>,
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
            embedded: None,
            size_limit: Self::DEFAULT_SIZE_LIMIT,
        }
    }

    /// Looks for relative paths in the executable alone, so that a file which was left out is missed
    /// before the game ships.
    pub fn embedded(assets: EmbeddedAssets) -> Self {
        Self {
            folders: Arc::new([PathBuf::new()]),
            embedded: Some(assets),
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
        let Found {
            path,
            size,
            embedded,
        } = self.find(path.as_ref())?;
        if let Some(bytes) = embedded {
            return Ok(AssetStream::embedded(bytes));
        }
        let file = File::open(&path).map_err(|cause| FileError::Read { path, cause })?;
        Ok(AssetStream::new(file, size))
    }

    /// The file on disk that `path` stands for. For an embedded asset it is `<embedded>/` and the path.
    pub fn locate(&self, path: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        Ok(self.find(path.as_ref())?.path)
    }

    /// Whether `path` leads to a file.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.find(path.as_ref()).is_ok()
    }

    /// The asset paths, which start with `folder`, of the files in it and in its subfolders, sorted.
    /// Names that start with a dot are left out, and so is a folder that cannot be read.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let key = AssetKey::new(folder);
        let folder = key.as_path();
        let inside: Vec<_> = match self.embedded.filter(|_| folder.is_relative()) {
            Some(assets) => assets.files_under(folder),
            None => (self.folders.iter())
                .flat_map(|place| files_under(&place.join(folder)).unwrap_or_default())
                .collect(),
        };
        let mut paths: Vec<_> = inside.iter().map(|path| folder.join(path)).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// Like [`list`](Self::list), without the files of subfolders, which it does not search.
    pub fn list_shallow(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let key = AssetKey::new(folder);
        let (folder, places) = (key.as_path(), self.places_on_disk(&key));
        let embedded = places.is_empty().then(|| self.list(folder));
        let mut paths = embedded.unwrap_or_default();
        paths.retain(|path| path.parent() == Some(folder));
        for entry in places.iter().flat_map(fs::read_dir).flatten().flatten() {
            let name = PathBuf::from(entry.file_name());
            if !crate::walk::is_hidden(&name) && entry.path().is_file() {
                paths.push(folder.join(name));
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }

    /// Every path on disk where `key` is looked for.
    pub(crate) fn places_on_disk(&self, key: &AssetKey) -> Vec<PathBuf> {
        if self.embedded.is_some() && key.as_path().is_relative() {
            return Vec::new();
        }
        let mut places: Vec<_> = self.folders.iter().map(|place| place.join(key)).collect();
        places.sort();
        places.dedup();
        places
    }

    fn find(&self, asked: &Path) -> Result<Found, FileError> {
        let key = AssetKey::new(asked);
        if let Some(assets) = self.embedded.filter(|_| key.as_path().is_relative()) {
            let path = Path::new("<embedded>").join(&key);
            return match assets.get(key.as_path()) {
                Some(bytes) => Ok(Found {
                    path,
                    size: bytes.len() as u64,
                    embedded: Some(bytes),
                }),
                None => Err(FileError::NotFound {
                    path: asked.to_owned(),
                    tried: vec![path],
                }),
            };
        }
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
                        embedded: None,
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
    embedded: Option<&'static [u8]>,
}

impl Found {
    fn read(&self, limit: u64) -> Result<Vec<u8>, FileError> {
        let (path, size) = (self.path.clone(), self.size);
        if size > limit {
            return Err(FileError::TooLarge { path, size, limit });
        }
        match self.embedded {
            Some(bytes) => Ok(bytes.to_vec()),
            None => fs::read(&path).map_err(|cause| FileError::Read { path, cause }),
        }
    }
}
