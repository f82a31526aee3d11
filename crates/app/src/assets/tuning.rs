use super::{Asset, Assets, Loader, reload::Dependencies, with_file_name};
use njin_core::Result;
use njin_files::{AssetKey, parse_json, parse_toml};
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId};
use std::{cell::OnceCell, ops::Deref, path::Path};

/// A serde type read from a `.toml` or `.json` file, as an [`Asset`]; see [`Assets::tuning`].
#[derive(Debug)]
pub struct Tuning<T>(T);

impl<T> Deref for Tuning<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned> Tuning<T> {
    fn parse(file: &Path, bytes: Vec<u8>) -> Result<Self> {
        let text = String::from_utf8(bytes)?;
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("toml") => Ok(Self(parse_toml(file, &text)?)),
            Some("json") => Ok(Self(parse_json(file, &text)?)),
            _ => Err("tuning values are in a .toml or .json file".into()),
        }
    }
}

impl<T: DeserializeOwned + 'static> Asset for Tuning<T> {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        Self::parse(loader.path(), bytes)
    }
}

/// A tuning file that was first read through `&Assets`, which cannot change a store. It waits in an
/// append-only list, where references to it stay valid, until there is a `&mut Assets`.
pub(super) struct NewTuning {
    key: AssetKey,
    value: Box<dyn Any>,
    store: fn(&mut Assets, AssetKey, Box<dyn Any>),
    next: OnceCell<Box<Self>>,
}

impl Assets {
    /// The values in a `.toml` or `.json` file. Call it every frame: only the first call reads the
    /// file, and hot reload keeps the values up to date.
    ///
    /// ```
    /// # use njin_app::{App, Config, Context};
    /// #[derive(serde::Deserialize)]
    /// struct Feel {
    ///     speed: f32,
    /// }
    ///
    /// fn speed(ctx: &Context) -> njin_core::Result<f32> {
    ///     Ok(ctx.assets.tuning::<Feel>("feel.toml")?.speed)
    /// }
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::write(folder.path().join("feel.toml"), "speed = 120")?;
    /// # let mut game = App::new(Config::new("doc").assets(folder.path())).headless()?;
    /// # let ctx = game.context();
    /// assert_eq!(speed(ctx)?, 120.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn tuning<T: DeserializeOwned + 'static>(&self, path: impl AsRef<Path>) -> Result<&T> {
        // Most paths are already in normal form, and finding those allocates nothing.
        if self.loading.is_empty()
            && let Some(handle) = self.find::<Tuning<T>>(path.as_ref())
        {
            return Ok(&self.get(handle).0);
        }
        let key = AssetKey::new(path);
        self.add_dependency(|outer| {
            _ = outer
                .assets
                .insert((key.clone(), TypeId::of::<Tuning<T>>()))
        });
        if let Some(handle) = self.find::<Tuning<T>>(key.as_path()) {
            return Ok(&self.get(handle).0);
        }
        let mut slot = &self.new_tunings;
        loop {
            match slot.get() {
                Some(new) => match new.value.downcast_ref::<Tuning<T>>() {
                    Some(value) if new.key == key => return Ok(value),
                    _ => slot = &new.next,
                },
                None => _ = slot.set(self.read_tuning::<T>(&key)?),
            }
        }
    }

    fn read_tuning<T: DeserializeOwned + 'static>(&self, key: &AssetKey) -> Result<Box<NewTuning>> {
        self.watch(key);
        let parse =
            |bytes| Tuning::<T>::parse(key.as_path(), bytes).map_err(|it| with_file_name(key, it));
        // Fixing the file may fix the asset that asked for it.
        let watch = |_: &_| self.add_dependency(|outer| _ = outer.files.insert(key.clone()));
        Ok(Box::new(NewTuning {
            key: key.clone(),
            value: Box::new(self.read(key).and_then(parse).inspect_err(watch)?),
            store: Self::store_tuning::<Tuning<T>>,
            next: OnceCell::new(),
        }))
    }

    /// Makes ordinary assets of the files that `tuning` has read.
    pub(super) fn store_new_tunings(&mut self) {
        while let Some(new) = self.new_tunings.take() {
            self.new_tunings = new.next;
            (new.store)(self, new.key, new.value);
        }
    }

    fn store_tuning<T: Asset>(&mut self, key: AssetKey, value: Box<dyn Any>) {
        let value = *value.downcast::<T>().expect("`read_tuning` boxed a `T`");
        let mut dependencies = Dependencies::default();
        dependencies.files.insert(key.clone());
        (self.reloads).track::<T>((key.clone(), TypeId::of::<T>()), dependencies);
        self.store_mut().insert(key.clone(), value, vec![key]);
    }
}
