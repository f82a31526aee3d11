//! The textures of a level.

use njin_app::Loader;
use njin_core::{Color, Result, UVec2};
use njin_render::{Graphics, Texture, TextureOptions};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A texture, which is freed with the last clone if the level made it.
#[derive(Clone)]
pub(crate) struct Picture {
    pub(crate) texture: Texture,
    pub(crate) size: UVec2,
    _owner: Option<Arc<Owner>>,
}

struct Owner(Graphics, Texture);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.remove_texture(self.1);
    }
}

impl Picture {
    /// A texture that someone else frees.
    pub(crate) fn shared(texture: Texture, size: UVec2) -> Self {
        Self {
            texture,
            size,
            _owner: None,
        }
    }

    /// Loads the file at an asset path. Pixels of the colour `key` become transparent.
    pub(crate) fn load(loader: &mut Loader, path: &Path, key: Option<Color>) -> Result<Self> {
        let graphics = loader.assets.graphics.clone();
        let Some(key) = key else {
            let texture = loader.assets.texture(path)?;
            return Ok(Self::shared(
                texture,
                graphics.texture_size(texture).unwrap_or_default(),
            ));
        };
        // `image` watches nothing.
        loader.read(path)?;
        let (mut image, key) = (loader.assets.image(path)?, key.to_rgba8());
        for pixel in image
            .pixels_mut()
            .iter_mut()
            .filter(|pixel| pixel[..3] == key[..3])
        {
            *pixel = [0; 4];
        }
        let size = image.size();
        let texture = graphics
            .add_texture(image, TextureOptions::new())
            .map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Self {
            texture,
            size,
            _owner: Some(Arc::new(Owner(graphics, texture))),
        })
    }
}

/// The pictures of one file, so that each has one texture for each colour key.
#[derive(Default)]
pub(crate) struct Pictures(BTreeMap<(PathBuf, Option<[u8; 4]>), Picture>);

impl Pictures {
    pub(crate) fn load(
        &mut self,
        loader: &mut Loader,
        path: PathBuf,
        key: Option<Color>,
    ) -> Result<Picture> {
        let name = (path, key.map(|key| key.to_rgba8()));
        if let Some(known) = self.0.get(&name) {
            return Ok(known.clone());
        }
        let picture = Picture::load(loader, &name.0, key)?;
        Ok(self.0.entry(name).or_insert(picture).clone())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.texture.fmt(f)
    }
}
