//! The textures of a level.

use njin_app::Loader;
use njin_core::{Color, Result, UVec2};
use njin_render::{Graphics, Image, Texture, TextureOptions};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The most copies of one picture, each of which is a texture.
const MAX_KEYS: usize = 16;

/// A texture, which is freed with the last clone if the level made it.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Picture {
    pub(crate) texture: Texture,
    pub(crate) size: UVec2,
    #[serde(skip)]
    owner: Option<Arc<Owner>>,
}

struct Owner(Graphics, Texture);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.remove_texture(self.1);
    }
}

impl Picture {
    /// A texture that the asset cache or the game owns.
    pub(crate) fn shared(texture: Texture, size: UVec2) -> Self {
        Self {
            texture,
            size,
            owner: None,
        }
    }

    /// Whether the level made the texture, which therefore has no path.
    pub(crate) fn is_own(&self) -> bool {
        self.owner.is_some()
    }

    /// Loads the file at an asset path. Pixels of the colour `key` become transparent.
    pub(crate) fn load(loader: &mut Loader, path: &Path, key: Option<Color>) -> Result<Self> {
        if key.is_none() {
            let texture = loader.assets.texture(path)?;
            let size = loader.assets.graphics.texture_size(texture);
            return Ok(Self::shared(texture, size.unwrap_or_default()));
        }
        // `image` does not watch the file, and `read` does.
        loader.read(path)?;
        let image = loader.assets.image(path)?;
        let picture = Self::own(&loader.assets.graphics, image, key)
            .map_err(|error| error.context(path.display()))?;
        loader.load_normal_map(picture.texture, path);
        Ok(picture)
    }

    /// Makes a texture for the level alone.
    pub(crate) fn own(graphics: &Graphics, mut image: Image, key: Option<Color>) -> Result<Self> {
        if let Some(key) = key.map(|key| key.to_rgba8()) {
            let pixels = image.pixels_mut().iter_mut();
            for pixel in pixels.filter(|pixel| pixel[..3] == key[..3]) {
                *pixel = [0; 4];
            }
        }
        let size = image.size();
        let texture = graphics.add_texture(image, TextureOptions::new())?;
        Ok(Self {
            texture,
            size,
            owner: Some(Arc::new(Owner(graphics.clone(), texture))),
        })
    }
}

/// The pictures of one file, so that each has one texture for each colour key.
#[derive(Default)]
pub(crate) struct Pictures(BTreeMap<PathBuf, BTreeMap<Option<[u8; 4]>, Picture>>);

impl Pictures {
    pub(crate) fn load(
        &mut self,
        loader: &mut Loader,
        path: PathBuf,
        key: Option<Color>,
    ) -> Result<Picture> {
        let copies = self.0.entry(path.clone()).or_default();
        let name = key.map(|key| key.to_rgba8());
        if let Some(known) = copies.get(&name) {
            return Ok(known.clone());
        }
        if key.is_some() && copies.keys().flatten().count() == MAX_KEYS {
            return Err(format!(
                "{} is over the limit of {MAX_KEYS} colour keys",
                path.display()
            )
            .into());
        }
        let picture = Picture::load(loader, &path, key)?;
        Ok(copies.entry(name).or_insert(picture).clone())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.texture.fmt(f)
    }
}
