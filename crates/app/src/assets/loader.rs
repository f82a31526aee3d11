use super::{Assets, preload::Decoder};
use njin_core::Result;
use njin_files::AssetKey;
use std::any::Any;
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

    /// Updates the asset from its file's bytes, after that file or one of its dependencies has changed.
    /// An error must leave the asset as it was.
    ///
    /// By default it loads a new value and [unloads](Self::unload) the old. Write your own to keep
    /// the handles of textures that the asset made.
    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        let new = Self::load(bytes, loader)?;
        std::mem::replace(self, new).unload(loader.assets);
        Ok(())
    }

    /// Slow work that a [preload](Assets::preload) can do on another thread. `load` gets its result
    /// from [`Loader::take_decoded`], and does the work itself when there is none.
    fn decoder(assets: &Assets, path: &Path) -> Option<Decoder> {
        let _ = (assets, path);
        None
    }

    /// Frees what dropping the asset would not, such as textures that it made.
    fn unload(self, assets: &mut Assets) {
        let _ = assets;
    }
}

/// What an [`Asset`] can use while it loads. It records the files that are [read](Self::read)
/// through it and the assets that are loaded, so that saving any of them reloads this one.
pub struct Loader<'a> {
    /// For loading other assets, and making textures and sounds.
    pub assets: &'a mut Assets,
    files: Vec<AssetKey>,
    decoded: Option<Box<dyn Any + Send>>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(
        assets: &'a mut Assets,
        key: AssetKey,
        decoded: Option<Box<dyn Any + Send>>,
    ) -> Self {
        Self {
            assets,
            files: vec![key],
            decoded,
        }
    }

    pub(super) fn into_files(self) -> Vec<AssetKey> {
        self.files
    }

    /// What the asset's [`decoder`](Asset::decoder) has made, if the file was preloaded.
    pub fn take_decoded<T: 'static>(&mut self) -> Option<T> {
        Some(*self.decoded.take()?.downcast().ok()?)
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
        let key = AssetKey::new(&path);
        self.assets.watch(&key);
        self.files.push(key);
        self.assets.read(path)
    }

    /// Whether there is a file that the asset can do without. The asset is reloaded when the file
    /// appears or changes.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        let key = AssetKey::new(&path);
        self.assets.watch(&key);
        self.assets.add_dependency(|it| _ = it.files.insert(key));
        self.assets.exists(path)
    }
}
