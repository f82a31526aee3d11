use super::Assets;
use njin_core::Result;
use njin_files::AssetKey;
use std::path::{Path, PathBuf};

/// A type that [`Assets::load`] can make from a file.
///
/// ```
/// # use njin_app::{Asset, Loader};
/// # use njin_core::Result;
/// struct Names(Vec<String>);
///
/// impl Asset for Names {
///     fn load(bytes: Vec<u8>, _: &mut Loader) -> Result<Self> {
///         Ok(Self(String::from_utf8(bytes)?.lines().map(String::from).collect()))
///     }
/// }
/// ```
pub trait Asset: Sized + 'static {
    /// Makes the asset from its file's bytes. The file's name is added to an error.
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self>;

    /// Frees what dropping the asset would not, such as textures that it made.
    fn unload(self, assets: &mut Assets) {
        let _ = assets;
    }
}

/// What an [`Asset`] can use while it loads. It records the files that are read through it.
pub struct Loader<'a> {
    /// For loading other assets, and making textures and sounds.
    pub assets: &'a mut Assets,
    files: Vec<AssetKey>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(assets: &'a mut Assets, key: AssetKey) -> Self {
        Self {
            assets,
            files: vec![key],
        }
    }

    pub(super) fn into_files(self) -> Vec<AssetKey> {
        self.files
    }

    /// The file being loaded.
    pub fn path(&self) -> &Path {
        self.files[0].as_path()
    }

    /// The asset path of a file that is named relative to the one being loaded.
    pub fn sibling(&self, relative: impl AsRef<Path>) -> PathBuf {
        let folder = self.path().parent().unwrap_or(Path::new(""));
        AssetKey::new(folder.join(relative)).as_path().into()
    }

    /// Reads another file that this asset is made from.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        self.files.push(AssetKey::new(&path));
        self.assets.read(path)
    }
}
