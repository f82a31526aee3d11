use std::borrow::Borrow;
use std::fmt;
use std::path::{Component, Path, PathBuf};

/// The one spelling of an asset's path, for use as a cache key.
///
/// In a relative path, backslashes separate folders on every platform, and `.` and `..` are resolved
/// without looking at the disk. An absolute path is kept as it is. Letter case always counts.
///
/// ```
/// # use njin_files::AssetKey;
/// assert_eq!(AssetKey::new("./a/../hero.png"), AssetKey::new("hero.png"));
/// assert_eq!(AssetKey::new(r"art\hero.png"), AssetKey::new("art/hero.png"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetKey(PathBuf);

impl AssetKey {
    /// Normalises `path`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if path.is_absolute() {
            return Self(path.to_owned());
        }
        Self(match path.to_str() {
            Some(text) => resolve_dots(Path::new(&text.replace('\\', "/"))),
            None => resolve_dots(path),
        })
    }

    /// The normalised path.
    pub fn as_path(&self) -> &Path {
        &self.0
    }
}

fn resolve_dots(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => {
                resolved.pop();
            }
            _ => resolved.push(component),
        }
    }
    resolved
}

impl AsRef<Path> for AssetKey {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

/// Lets a cache look up a path that is already normal without allocating a key.
impl Borrow<Path> for AssetKey {
    fn borrow(&self) -> &Path {
        &self.0
    }
}

impl fmt::Display for AssetKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
