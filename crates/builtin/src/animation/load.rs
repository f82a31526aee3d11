//! Sheets in the asset cache.

use super::{SheetGrid, SpriteSheet, aseprite, export};
use njin_app::{Asset, Assets, Context, Loader};
use njin_core::Result;
use njin_render::Texture;
use std::{path::Path, sync::Arc};

/// The calls on `ctx.assets` that give a [`SpriteSheet`].
pub trait SheetAssets: sealed::Sealed {
    /// An `.aseprite` or `.ase` file, or a `.json` file that Aseprite exported, cached by path.
    /// Its tags are the clips.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let folder = std::env::temp_dir().join(format!("njin-sheet-{}", std::process::id()));
    /// # Image::filled(16, 8, Color::RED).save_png(folder.join("hero.png"))?;
    /// # std::fs::write(folder.join("hero.json"), r#"{"frames": [
    /// #     {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}, {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 100}],
    /// #     "meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 1}]}}"#)?;
    /// # let app = njin_app::App::new(njin_app::Config::new("doc").assets(&folder));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// let sheet = ctx.assets.sprite_sheet("hero.json")?;
    /// assert_eq!(sheet.frame_count(), 2);
    /// # std::fs::remove_dir_all(folder)?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn sprite_sheet(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet>;

    /// A texture cut into frames of 0.1 s, with no clips yet; see [`SpriteSheet::with_clip`].
    fn grid_sheet(&self, texture: Texture, grid: SheetGrid) -> Result<SpriteSheet>;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Assets {}
}

impl SheetAssets for Assets {
    fn sprite_sheet(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.load(path)
            .map(|handle| self.get::<SpriteSheet>(handle).clone())
    }

    fn grid_sheet(&self, texture: Texture, grid: SheetGrid) -> Result<SpriteSheet> {
        let size = self.graphics.texture_size(texture);
        grid.cut(texture, size.ok_or("the sheet's texture has been removed")?)
    }
}

impl Asset for SpriteSheet {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let extension = loader.path().extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("aseprite" | "ase") => aseprite::load(&bytes, loader),
            Some("json") => export::load(&String::from_utf8(bytes)?, loader),
            _ => Err("a sheet is an .aseprite, .ase or .json file; \
                for a plain picture use `grid_sheet`"
                .into()),
        }
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        let mut new = Arc::unwrap_or_clone(Self::load(bytes, loader)?.0);
        if self.0.owns_textures {
            // A frame keeps its texture, which a sprite without an animator may be showing.
            let graphics = &loader.assets.graphics;
            for (old, new) in self.0.frames.iter().zip(&mut new.frames) {
                if graphics.move_texture(new.texture, old.texture).is_ok() {
                    new.texture = old.texture;
                }
            }
            for gone in self.0.frames.iter().skip(new.frames.len()) {
                graphics.remove_texture(gone.texture);
            }
        }
        self.supersede(new);
        Ok(())
    }

    fn unload(self, assets: &mut Assets) {
        if self.0.owns_textures {
            for frame in &self.0.frames {
                assets.graphics.remove_texture(frame.texture);
            }
        }
    }
}

pub(super) fn register_decoders(ctx: &mut Context) {
    for extension in ["aseprite", "ase"] {
        ctx.assets
            .register_image_decoder(extension, aseprite::first_frame);
    }
}
