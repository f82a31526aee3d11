use crate::walk::{files_in, files_under};
use crate::{AssetKey, AssetStream, EmbeddedAssets, FileError};
use crate::{case::Listings, embedded::Index, lock, stream::Reader};
use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io::{Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Finds and reads a game's assets, however the game was started. Cheap to clone.
///
/// Each asset is looked for in the asset folder under these places, and the first hit wins:
///
/// 1. `CARGO_MANIFEST_DIR`, which `cargo run` and `cargo test` set;
/// 2. the executable's folder, for a shipped game, and in a macOS bundle its `Contents/Resources`;
/// 3. the working directory, for `target/release/game` started from the project root.
///
/// In a browser, it is looked for among the files that the page has downloaded.
///
/// Paths are normalised as [`AssetKey`] describes. An absolute path is used as it is, and `..` may lead
/// out of the folder: this is not a sandbox. Letter case counts on every system.
#[derive(Clone, Debug)]
pub struct AssetSource {
    places: Arc<[PathBuf]>,
    /// The asset folder, relative to each place.
    folder: Arc<Path>,
    listings: Listings,
    warned: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The files that are embedded, or that a browser has downloaded.
    in_memory: Option<Arc<Index>>,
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

    /// Looks in `folder` under each of the places, or in `folder` alone if it is absolute.
    ///
    /// The places are fixed now: a later change of working directory does not move them.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let folder = AssetKey::new(folder);
        let executable = env::current_exe().ok();
        let beside = executable.as_deref().and_then(Path::parent);
        let in_bundle = beside.filter(|folder| folder.ends_with("Contents/MacOS"));
        let places = [
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            beside.map(Path::to_owned),
            in_bundle.map(|folder| folder.with_file_name("Resources")),
            Some(env::current_dir().unwrap_or_default()),
        ];
        let (places, folder) = match folder.as_path() {
            folder if folder.is_absolute() => (vec![folder.into()], Path::new("")),
            folder => (places.into_iter().flatten().collect(), folder),
        };
        Self {
            places: places.into(),
            folder: folder.into(),
            listings: Listings::default(),
            warned: Arc::default(),
            in_memory: crate::platform::downloaded_files(),
            size_limit: Self::DEFAULT_SIZE_LIMIT,
        }
    }

    /// Looks for relative paths in the executable alone, so that a file which was left out is missed
    /// before the game ships.
    pub fn embedded(assets: EmbeddedAssets) -> Self {
        Self {
            places: Arc::new([PathBuf::new()]),
            folder: Path::new("").into(),
            listings: Listings::default(),
            warned: Arc::default(),
            in_memory: Some(Arc::new(assets.index())),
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
        let found = self.find(path.as_ref())?;
        let (path, size) = (found.path, found.size);
        let reader: Box<dyn Reader> = match found.embedded {
            Some(bytes) => Box::new(Cursor::new(bytes)),
            None => Box::new(File::open(&path).map_err(|cause| FileError::Read { path, cause })?),
        };
        Ok(AssetStream { reader, size })
    }

    /// The file on disk that `path` stands for. For an embedded asset it is `<embedded>/` and the path.
    pub fn locate(&self, path: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        Ok(self.find(path.as_ref())?.path)
    }

    /// Whether `path` leads to a file. One in the wrong letter case does not, and logs a warning.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        let found = self.find(path.as_ref());
        if let Err(FileError::WrongCase { path, real }) = found {
            self.warn_of_case(path, real);
            return false;
        }
        found.is_ok()
    }

    /// The asset paths of the files in `folder` and its subfolders, sorted. Each starts with `folder`.
    /// Names that start with a dot are left out, and so is a folder that cannot be read. A `folder`
    /// in the wrong letter case has no files, and logs a warning.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.list_with(folder.as_ref(), |it| files_under(it).unwrap_or_default())
    }

    /// Like [`list`](Self::list), without the files of subfolders, which it does not search.
    pub fn list_shallow(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let key = AssetKey::new(folder);
        let mut paths = self.list_with(key.as_path(), files_in);
        paths.retain(|path| path.parent() == Some(key.as_path()));
        paths
    }

    fn list_with(&self, folder: &Path, on_disk: impl Fn(&Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
        let key = AssetKey::new(folder);
        let (folder, mut inside, mut real) = (key.as_path(), Vec::new(), None);
        if let Some((index, folder)) = self.index_for(folder) {
            (inside, real) = (
                index.files_under(folder.as_path()),
                index.actual_spelling(folder.as_path()),
            );
        } else {
            for (root, path) in self.candidates(folder) {
                match self.listings.actual_spelling(root, &path) {
                    None => inside.extend(on_disk(&root.join(path))),
                    Some(other) => real = real.or(Some(root.join(other)).filter(|it| it.is_dir())),
                }
            }
        }
        if let Some(real) = real.filter(|_| inside.is_empty()) {
            self.warn_of_case(folder.into(), real);
        }
        let mut paths: Vec<_> = inside.iter().map(|path| folder.join(path)).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// Once for each path, since a game may ask in every frame.
    fn warn_of_case(&self, path: PathBuf, real: PathBuf) {
        if lock(&self.warned).insert(path.clone()) {
            tracing::warn!("{}", FileError::WrongCase { path, real });
        }
    }

    /// Every path on disk where `key` is looked for.
    pub(crate) fn places_on_disk(&self, key: &AssetKey) -> Vec<PathBuf> {
        if self.index_for(key.as_path()).is_some() {
            return Vec::new();
        }
        let candidates = self.candidates(key.as_path());
        let mut places: Vec<_> = candidates.map(|(root, path)| root.join(path)).collect();
        places.sort();
        places.dedup();
        places
    }

    /// The files in memory, if that is where `key` is looked for, and its path among them.
    fn index_for(&self, key: &Path) -> Option<(&Index, AssetKey)> {
        let index = self.in_memory.as_deref().filter(|_| key.is_relative())?;
        Some((index, AssetKey::new(self.folder.join(key))))
    }

    /// Each place to look for `key`: a root folder, whose letter case is not checked, and the rest
    /// of the path, whose case is.
    fn candidates<'a>(&'a self, key: &'a Path) -> impl Iterator<Item = (&'a Path, PathBuf)> {
        let absolute = (key.parent().zip(key.file_name())).filter(|_| key.is_absolute());
        self.places.iter().map(move |place| match absolute {
            Some((parent, name)) => (parent, name.into()),
            None => (&**place, self.folder.join(key)),
        })
    }

    fn find(&self, asked: &Path) -> Result<Found, FileError> {
        let key = AssetKey::new(asked);
        let (key, mut tried, mut real) = (key.as_path(), Vec::new(), None);
        if let Some((index, key)) = self.index_for(key) {
            let key = key.as_path();
            let path = index.label.join(key);
            if let Some(bytes) = index.get(key) {
                return Ok(Found {
                    path,
                    size: bytes.len() as u64,
                    embedded: Some(bytes),
                });
            }
            tried.push(path);
            real = index
                .actual_spelling(key)
                .filter(|real| index.get(real).is_some());
        } else {
            for (root, rest) in self.candidates(key) {
                // Places can coincide, and an absolute path is the same in them all.
                let path = root.join(&rest);
                if tried.contains(&path) {
                    continue;
                }
                if let Some(other) = self.listings.actual_spelling(root, &rest) {
                    real = real.or(Some(root.join(other)).filter(|it| it.exists()));
                } else if let Some(found) = Found::on_disk(path.clone())? {
                    return Ok(found);
                }
                tried.push(path);
            }
        }
        let path = asked.to_owned();
        Err(match real {
            Some(real) => FileError::WrongCase { path, real },
            None => FileError::NotFound { path, tried },
        })
    }
}

pub(crate) struct Found {
    path: PathBuf,
    size: u64,
    embedded: Option<&'static [u8]>,
}

impl Found {
    pub(crate) fn on_disk(path: PathBuf) -> Result<Option<Self>, FileError> {
        // Looked at before it is opened, because opening a pipe would block.
        match fs::metadata(&path) {
            Ok(entry) if entry.is_file() => Ok(Some(Self {
                path,
                size: entry.len(),
                embedded: None,
            })),
            Ok(_) => Err(FileError::NotAFile { path }),
            Err(cause) => match cause.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
                _ => Err(FileError::Read { path, cause }),
            },
        }
    }

    pub(crate) fn read(&self, limit: u64) -> Result<Vec<u8>, FileError> {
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
