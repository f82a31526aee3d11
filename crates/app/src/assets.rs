//! The asset cache.

pub(crate) mod formats;
mod loader;
mod preload;
mod reload;
mod standard;
mod store;
mod tuning;

pub use loader::{Asset, Loader};
pub use preload::Decoder;
pub(crate) use preload::Progress;
pub use reload::Reloaded;
pub use store::Handle;
pub use tuning::Tuning;

use njin_audio::Sounds;
use njin_core::{Error, Result};
use njin_files::{AssetKey, AssetSource, AssetWatcher, UserFiles};
use njin_render::{Graphics, Image};
use reload::{AssetId, Dependencies, Reloads};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    path::{Path, PathBuf},
};
use store::{AnyStore, Store};
use tuning::NewTuning;

type ImageDecoder = fn(&[u8]) -> Result<Image>;

/// Loads each file once, and keeps it until it is unloaded or the game ends.
///
/// Paths are relative to the asset folder; see [`Config::assets`](crate::Config::assets).
pub struct Assets {
    /// Textures, fonts, shaders and batches, for making and changing them in code.
    pub graphics: Graphics,
    /// Sounds and music, for making them in code.
    pub sounds: Sounds,
    /// The player's own files, such as saves; see [`Config::user_folder`](crate::Config::user_folder).
    pub user_files: UserFiles,
    source: AssetSource,
    stores: FxHashMap<TypeId, Box<dyn AnyStore>>,
    image_decoders: FxHashMap<String, ImageDecoder>,
    /// The loads under way, outermost first, with what each has used so far.
    loading: Vec<(AssetId, RefCell<Dependencies>)>,
    new_tunings: OnceCell<Box<NewTuning>>,
    reloads: Reloads,
    pub(crate) preloads: preload::Preloads,
}

impl Assets {
    pub(crate) fn new(
        (source, watcher): (AssetSource, Option<AssetWatcher>),
        user_files: UserFiles,
        graphics: Graphics,
        sounds: Sounds,
    ) -> Self {
        Self {
            graphics,
            sounds,
            user_files,
            source,
            stores: FxHashMap::default(),
            image_decoders: FxHashMap::default(),
            loading: Vec::new(),
            new_tunings: OnceCell::new(),
            reloads: Reloads::new(watcher),
            preloads: Default::default(),
        }
    }

    /// Loads a file as any [`Asset`], unless it already is. An error names the file and the cause.
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<Handle<T>> {
        self.store_new_tunings();
        // Most paths are already in normal form, and finding those allocates nothing.
        if self.loading.is_empty()
            && let Some(handle) = self.find(path.as_ref())
        {
            return Ok(handle);
        }
        let id = (AssetKey::new(path), TypeId::of::<T>());
        let key = &id.0;
        if self.would_loop(&id) {
            self.add_dependency(|outer| _ = outer.files.insert(key.clone()));
            return Err(format!("{key}: it needs itself in order to load").into());
        }
        self.add_dependency(|outer| _ = outer.assets.insert(id.clone()));
        self.reload_if_stale(&id);
        if let Some(handle) = self.find(key.as_path()) {
            return Ok(handle);
        }
        let (loaded, files, dependencies) = self.run_loader(&id, T::load);
        match loaded {
            Ok(value) => {
                self.reloads.track::<T>(id.clone(), dependencies);
                Ok(self.store_mut().insert(id.0, value, files))
            }
            Err(error) => {
                // Fixing these files may fix the asset that asked for this one.
                self.add_dependency(|outer| outer.extend(dependencies));
                Err(error)
            }
        }
    }

    /// A loaded asset.
    ///
    /// # Panics
    /// If it has been unloaded; see [`try_get`](Self::try_get).
    #[track_caller]
    pub fn get<T: Asset>(&self, handle: Handle<T>) -> &T {
        self.try_get(handle).expect("the asset has been unloaded")
    }

    /// A loaded asset, unless it has been unloaded.
    pub fn try_get<T: Asset>(&self, handle: Handle<T>) -> Option<&T> {
        self.store()?.get(handle)?.value.as_ref()
    }

    /// The files that were read to load an asset, its own first.
    pub fn files<T: Asset>(&self, handle: Handle<T>) -> impl Iterator<Item = &Path> {
        let entry = self.store().and_then(|store| store.get(handle));
        entry
            .into_iter()
            .flat_map(|entry| &entry.files)
            .map(AssetKey::as_path)
    }

    /// Frees whatever was loaded from `path`. Its handles then draw and play nothing.
    pub fn unload(&mut self, path: impl AsRef<Path>) {
        let key = AssetKey::new(path);
        self.store_new_tunings();
        // Unloading an asset's old version must not free what its new version uses.
        let is_used = |used: &Dependencies| used.assets.iter().any(|(other, _)| *other == key);
        let mut loads = self.loading.iter();
        if self.reloads.is_under_way() && loads.any(|(_, used)| is_used(&used.borrow())) {
            return;
        }
        self.reloads.forget(&key);
        let taken: Vec<_> = self
            .stores
            .values_mut()
            .filter_map(|store| store.take(&key))
            .collect();
        taken.into_iter().for_each(|unload| unload(self));
    }

    /// Lets [`texture`](Self::texture) and [`image`](Self::image) read files with this extension,
    /// given without its dot.
    pub fn register_image_decoder(&mut self, extension: &str, decoder: fn(&[u8]) -> Result<Image>) {
        self.image_decoders
            .insert(extension.to_lowercase(), decoder);
    }

    /// Reads a whole file, without keeping it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        Ok(self.source.read(path)?)
    }

    /// Reads a whole UTF-8 file, without keeping it. A byte-order mark is dropped.
    pub fn read_text(&self, path: impl AsRef<Path>) -> Result<String> {
        Ok(self.source.read_text(path)?)
    }

    /// Whether there is such a file.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.source.exists(path)
    }

    /// The asset paths of the files in `folder` and its subfolders, sorted. Each starts with `folder`.
    /// Names that start with a dot are left out.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.source.list(folder)
    }

    /// Like [`list`](Self::list), without the files of subfolders, which it does not search.
    pub fn list_shallow(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.source.list_shallow(folder)
    }

    /// The path that a texture, a sound or another asset was loaded from. One made in code has none.
    /// It searches every loaded asset of the type.
    pub fn path_of<T: Asset + PartialEq>(&self, value: &T) -> Option<&Path> {
        let entry = self
            .store::<T>()?
            .entries()
            .find(|entry| entry.value.as_ref() == Some(value))?;
        entry.files.first().map(AssetKey::as_path)
    }

    /// Reads an asset's file and runs `load` on it. Also returns the files read, in order, and all its
    /// dependencies.
    fn run_loader<R>(
        &mut self,
        id: &AssetId,
        load: impl FnOnce(Vec<u8>, &mut Loader) -> Result<R>,
    ) -> (Result<R>, Vec<AssetKey>, Dependencies) {
        let key = &id.0;
        self.watch(key);
        self.loading.push((id.clone(), RefCell::default()));
        let (bytes, decoded) = match self.preloads.prepared.take() {
            Some(prepared) => (Ok(prepared.bytes), prepared.decoded),
            None => (self.read(key), None),
        };
        let mut loader = Loader::new(self, key.clone(), decoded);
        let loaded = bytes
            .and_then(|bytes| load(bytes, &mut loader).map_err(|error| with_file_name(key, error)));
        let files = loader.into_files();
        let (_, dependencies) = self.loading.pop().expect("it was pushed above");
        let mut dependencies = dependencies.into_inner();
        dependencies.files.extend(files.iter().cloned());
        (loaded, files, dependencies)
    }

    /// If an asset is being loaded, lets `add` record something that it depends on.
    fn add_dependency(&self, add: impl FnOnce(&mut Dependencies)) {
        if let Some((_, outer)) = self.loading.last() {
            add(&mut outer.borrow_mut());
        }
    }

    fn find<T: Asset>(&self, path: &Path) -> Option<Handle<T>> {
        self.store()?.find(path)
    }

    fn store<T: Asset>(&self) -> Option<&Store<T>> {
        (&**self.stores.get(&TypeId::of::<T>())? as &dyn Any).downcast_ref()
    }

    fn store_mut<T: Asset>(&mut self) -> &mut Store<T> {
        let store = self
            .stores
            .entry(TypeId::of::<T>())
            .or_insert_with(|| Box::new(Store::<T>::new()));
        (&mut **store as &mut dyn Any)
            .downcast_mut()
            .expect("stores are keyed by their type")
    }
}

/// `error`, starting with the file's name exactly once.
fn with_file_name(key: &AssetKey, error: Error) -> Error {
    if error.to_string().starts_with(&format!("{key}:")) {
        error
    } else {
        error.context(key)
    }
}
