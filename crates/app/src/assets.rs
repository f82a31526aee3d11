//! The asset cache.

mod loader;
mod reload;
mod shelf;
mod standard;
mod tuning;

pub use loader::{Asset, Loader};
pub use reload::Reloaded;
pub use shelf::Handle;
pub use tuning::Tuning;

use njin_audio::Sounds;
use njin_core::{Error, Result};
use njin_files::{AssetKey, AssetSource, AssetWatcher, UserFiles};
use njin_render::{Graphics, Image};
use reload::{Job, Reloads, Sources};
use rustc_hash::FxHashMap;
use shelf::{AnyShelf, Shelf};
use std::{
    any::{Any, TypeId},
    path::{Path, PathBuf},
};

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
    shelves: FxHashMap<TypeId, Box<dyn AnyShelf>>,
    image_decoders: FxHashMap<String, ImageDecoder>,
    /// The loads under way, outermost first, with what each has used so far.
    loading: Vec<(Job, Sources)>,
    reloads: Reloads,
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
            shelves: FxHashMap::default(),
            image_decoders: FxHashMap::default(),
            loading: Vec::new(),
            reloads: Reloads::new(watcher),
        }
    }

    /// Loads a file as any [`Asset`], unless it already is. An error names the file and the cause.
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<Handle<T>> {
        // Most paths are already in normal form, and finding those allocates nothing.
        if self.loading.is_empty()
            && let Some(handle) = self.find(path.as_ref())
        {
            return Ok(handle);
        }
        let job = (AssetKey::new(path), TypeId::of::<T>());
        let key = &job.0;
        if self.would_loop(&job) {
            if let Some((_, outer)) = self.loading.last_mut() {
                outer.files.insert(key.clone());
            }
            return Err(format!("{key}: it needs itself in order to load").into());
        }
        if let Some((_, outer)) = self.loading.last_mut() {
            outer.assets.insert(job.clone());
            self.refresh(&job);
        }
        if let Some(handle) = self.find(key.as_path()) {
            return Ok(handle);
        }
        let (loaded, files, sources) = self.run_loader(&job, T::load);
        match loaded {
            Ok(value) => {
                self.reloads.remember::<T>(job.clone(), sources);
                Ok(self.shelf_mut().insert(job.0, value, files))
            }
            Err(error) => {
                // Mending this one may mend the asset that asked for it.
                if let Some((_, outer)) = self.loading.last_mut() {
                    outer.extend(sources);
                }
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
        self.shelf()?.get(handle)?.value.as_ref()
    }

    /// The files that were read to load an asset, its own first.
    pub fn files<T: Asset>(&self, handle: Handle<T>) -> impl Iterator<Item = &Path> {
        let entry = self.shelf().and_then(|shelf| shelf.get(handle));
        entry
            .into_iter()
            .flat_map(|entry| &entry.files)
            .map(AssetKey::as_path)
    }

    /// Frees whatever was loaded from `path`. Its handles then draw and play nothing.
    pub fn unload(&mut self, path: impl AsRef<Path>) {
        let key = AssetKey::new(path);
        // An asset's old version must not take away what its new one uses.
        let mut in_use = self.loading.iter().flat_map(|(_, used)| &used.assets);
        if self.reloads.is_under_way() && in_use.any(|(other, _)| *other == key) {
            return;
        }
        self.reloads.forget(&key);
        let taken: Vec<_> = self
            .shelves
            .values_mut()
            .filter_map(|shelf| shelf.take(&key))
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

    /// The asset paths, which start with `folder`, of the files in it and in its subfolders, sorted.
    /// Names that start with a dot are left out.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.source.list(folder)
    }

    /// Like [`list`](Self::list), without the files of subfolders, which it does not search.
    pub fn list_shallow(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.source.list_shallow(folder)
    }

    /// The path that a texture, a sound or another asset was loaded from. One made in code has none.
    /// It looks at each loaded asset of the type.
    pub fn path_of<T: Asset + PartialEq>(&self, value: &T) -> Option<&Path> {
        let entry = self
            .shelf::<T>()?
            .entries()
            .find(|entry| entry.value.as_ref() == Some(value))?;
        entry.files.first().map(AssetKey::as_path)
    }

    /// Reads the job's file for `load`. Also returns the files read, in order, and all that was used.
    fn run_loader<R>(
        &mut self,
        job: &Job,
        load: impl FnOnce(Vec<u8>, &mut Loader) -> Result<R>,
    ) -> (Result<R>, Vec<AssetKey>, Sources) {
        let key = &job.0;
        self.watch(key);
        self.loading.push((job.clone(), Sources::default()));
        let bytes = self.read(key);
        let mut loader = Loader::new(self, key.clone());
        let loaded =
            bytes.and_then(|bytes| load(bytes, &mut loader).map_err(|error| naming(key, error)));
        let files = loader.into_files();
        let (_, mut sources) = self.loading.pop().expect("it was pushed above");
        sources.files.extend(files.iter().cloned());
        (loaded, files, sources)
    }

    fn find<T: Asset>(&self, path: &Path) -> Option<Handle<T>> {
        self.shelf()?.find(path)
    }

    fn shelf<T: Asset>(&self) -> Option<&Shelf<T>> {
        (&**self.shelves.get(&TypeId::of::<T>())? as &dyn Any).downcast_ref()
    }

    fn shelf_mut<T: Asset>(&mut self) -> &mut Shelf<T> {
        let shelf = self
            .shelves
            .entry(TypeId::of::<T>())
            .or_insert_with(|| Box::new(Shelf::<T>::new()));
        (&mut **shelf as &mut dyn Any)
            .downcast_mut()
            .expect("shelves are filed by their type")
    }
}

/// `error`, starting with the file's name exactly once.
fn naming(key: &AssetKey, error: Error) -> Error {
    if error.to_string().starts_with(&format!("{key}:")) {
        error
    } else {
        error.context(key)
    }
}
