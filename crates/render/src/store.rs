//! What drawings refer to by handle. It all lives in ordinary memory, so a game needs no GPU to
//! load it, and a lost GPU can be filled again.

pub(crate) mod batches;
pub(crate) mod shaders;

use crate::{
    Batch, Font, Image, Shader, Sprite, Texture, TextureOptions, error::RenderError,
    text::Typesetter, textures::Textures, wgsl,
};
use batches::BatchEntry;
use njin_core::{Color, Rect, Result, Slots, Transform, UVec2, uvec2};
use shaders::{ShaderEntry, Uniform};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct Store {
    pub(crate) textures: Textures,
    pub(crate) shaders: Slots<ShaderEntry>,
    pub(crate) batches: Slots<BatchEntry>,
    pub(crate) typesetter: Typesetter,
    /// The icons of the text being drawn, which wait while the typesetter holds the textures.
    pub(crate) icons: Vec<(Sprite, Rect)>,
}

/// Textures, fonts, shaders and batches. Clones share them, and the last clone frees them.
///
/// ```
/// # use njin_core::Color;
/// # use njin_render::{Graphics, Image, TextureOptions};
/// let graphics = Graphics::new();
/// let red = graphics.add_texture(Image::filled(4, 2, Color::RED), TextureOptions::new())?;
/// assert_eq!(graphics.texture_size(red).map(|size| size.x), Some(4));
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Graphics(Arc<Mutex<Store>>);

impl Graphics {
    /// Holds only [`Texture::WHITE`] and the default font.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a texture. Those up to 1024 pixels a side that do not repeat share an atlas, and so
    /// a draw call, with each other, with text and with shapes.
    pub fn add_texture(&self, image: Image, options: TextureOptions) -> Result<Texture> {
        Ok(self
            .lock()
            .textures
            .add(image.size(), Some(image), options)?)
    }

    /// Makes a transparent texture that cameras and draw calls can draw on.
    pub fn add_target(&self, width: u32, height: u32, options: TextureOptions) -> Result<Texture> {
        let size = uvec2(width, height);
        Ok(self.lock().textures.add(size, None, options)?)
    }

    /// Gives a texture another picture, of any size. After an error it keeps the old one.
    pub fn replace_texture(&self, texture: Texture, image: Image) -> Result {
        Ok(self.lock().textures.replace(texture, image)?)
    }

    /// Moves the picture of `from` into `to`, and frees `from`. `to` keeps its options. A hot reload
    /// uses this so that sprites which hold the old handle show the new picture. After an error both
    /// textures are unchanged.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// let add = |side| graphics.add_texture(Image::filled(side, side, Color::RED), TextureOptions::new());
    /// let (shown, reloaded) = (add(4)?, add(8)?);
    /// graphics.move_texture(reloaded, shown)?;
    /// assert_eq!(graphics.texture_size(shown), Some(uvec2(8, 8)));
    /// assert_eq!(graphics.texture_size(reloaded), None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_texture(&self, from: Texture, to: Texture) -> Result {
        Ok(self.lock().textures.move_picture(from, to)?)
    }

    /// Overwrites the part of a texture whose top left corner is `at`. Only that part is uploaded.
    pub fn update_texture(&self, texture: Texture, at: UVec2, image: &Image) -> Result {
        Ok(self.lock().textures.update(texture, at, image)?)
    }

    /// Gives a texture a normal map of the same size, or takes it away. Lights then shade whatever
    /// shows the texture. Red points right and green up; a transparent texel is flat. The map lasts
    /// until the texture gets a picture of another size.
    pub fn set_normal_map(&self, texture: Texture, normals: Option<Image>) -> Result {
        Ok(self.lock().textures.set_normals(texture, normals)?)
    }

    /// Changes how a texture is filtered and whether it repeats.
    pub fn set_texture_options(&self, texture: Texture, options: TextureOptions) -> Result {
        Ok(self.lock().textures.set_options(texture, options)?)
    }

    /// Frees a texture and its place in the atlas.
    pub fn remove_texture(&self, texture: Texture) {
        self.lock().textures.remove(texture);
    }

    /// A texture's size in pixels, unless it has been removed.
    pub fn texture_size(&self, texture: Texture) -> Option<UVec2> {
        self.lock().textures.get(texture).map(|entry| entry.size)
    }

    /// A number that rises whenever a texture is replaced or updated, unless it has been removed.
    pub fn texture_revision(&self, texture: Texture) -> Option<u64> {
        self.lock().textures.get(texture).map(|it| it.revision)
    }

    /// The mean colour of an area of a texture, in which each texel counts as far as it is opaque.
    /// `None` for a render target, and for a texture that has been removed.
    pub fn mean_color(&self, texture: Texture, area: Rect) -> Option<Color> {
        self.lock().textures.get(texture)?.mean_color(area)
    }

    /// Adds the first font of a TrueType or OpenType file. Every font also supplies the
    /// characters that the others lack, in the order added.
    pub fn add_font(&self, bytes: Vec<u8>) -> Result<Font> {
        Ok(self.lock().typesetter.add_font(bytes)?)
    }

    /// Gives a font another file. After an error it keeps the old one.
    pub fn replace_font(&self, font: Font, bytes: Vec<u8>) -> Result {
        Ok(self.lock().typesetter.replace_font(font, bytes)?)
    }

    /// Frees a font. Text that names it is drawn in the default font.
    pub fn remove_font(&self, font: Font) {
        self.lock().typesetter.remove_font(font);
    }

    /// Compiles WGSL that defines `fn shade(pixel: Pixel) -> vec4f`; see [`Shader`]. `file` names
    /// it in errors.
    pub fn add_shader(&self, file: &str, source: &str) -> Result<Shader> {
        let entry = ShaderEntry::new(wgsl::compile(file, source)?);
        Ok(Shader(self.lock().shaders.insert(entry)))
    }

    /// A shader with the same code as `shader`, and uniforms and textures of its own.
    pub fn copy_shader(&self, shader: Shader) -> Result<Shader> {
        let copy = self.with_shader(shader, |entry| Ok(entry.clone()))?;
        Ok(Shader(self.lock().shaders.insert(copy)))
    }

    /// Gives a shader and its copies new code. Uniforms that keep their name and type keep their
    /// value. After an error the old code stays.
    pub fn replace_shader(&self, shader: Shader, file: &str, source: &str) -> Result {
        let old = self.with_shader(shader, |entry| Ok(entry.program.clone()))?;
        let new = wgsl::compile(file, source)?;
        for (_, entry) in self.lock().shaders.iter_mut() {
            if Arc::ptr_eq(&entry.program, &old) {
                entry.set_program(new.clone());
            }
        }
        Ok(())
    }

    /// Sets the field `name` of the shader's uniform struct. A frame is drawn with the last value
    /// set; for two values in one frame, use [`copy_shader`](Self::copy_shader).
    pub fn set_uniform(&self, shader: Shader, name: &str, value: impl Uniform) -> Result {
        self.with_shader(shader, |entry| entry.set_uniform(name, &value))
    }

    /// Sets the texture that the shader reads with `extra(slot, uv)`. Slots are 0 to 3.
    pub fn set_shader_texture(&self, shader: Shader, slot: usize, texture: Texture) -> Result {
        self.with_shader(shader, |entry| entry.set_texture(slot, texture))
    }

    /// Frees a shader. Drawings that name it use the standard one.
    pub fn remove_shader(&self, shader: Shader) {
        self.lock().shaders.remove(shader.0);
    }

    /// Keeps sprites on the GPU, to be drawn in the order given by [`Draw::batch`](crate::Draw::batch).
    /// Their layers are ignored.
    ///
    /// # Panics
    /// Past [`Batch::MAX_SPRITES`]; see [`try_add_batch`](Self::try_add_batch).
    #[track_caller]
    pub fn add_batch(&self, sprites: impl IntoIterator<Item = (Transform, Sprite)>) -> Batch {
        self.try_add_batch(sprites).expect("cannot add the batch")
    }

    /// Like [`add_batch`](Self::add_batch), with an error past [`Batch::MAX_SPRITES`].
    pub fn try_add_batch(
        &self,
        sprites: impl IntoIterator<Item = (Transform, Sprite)>,
    ) -> Result<Batch> {
        let sprites = sprites.into_iter();
        batches::check_size(sprites.size_hint().0)?;
        let entry = BatchEntry::default().refilled(sprites)?;
        Ok(Batch(self.lock().batches.insert(entry)))
    }

    /// Gives a batch other sprites, up to [`Batch::MAX_SPRITES`].
    pub fn replace_batch(
        &self,
        batch: Batch,
        sprites: impl IntoIterator<Item = (Transform, Sprite)>,
    ) -> Result {
        let sprites = sprites.into_iter();
        batches::check_size(sprites.size_hint().0)?;
        let swap = |entry| {
            let mut store = self.lock();
            let place = store.batches.get_mut(batch.0);
            let place = place.ok_or(RenderError::Removed("batch"))?;
            Ok(std::mem::replace(place, entry))
        };
        // The iterator may use the graphics, so the batch's memory is refilled outside the lock.
        let old = swap(BatchEntry::default())?;
        swap(old.refilled(sprites)?).map(drop)
    }

    /// Frees a batch.
    pub fn remove_batch(&self, batch: Batch) {
        self.lock().batches.remove(batch.0);
    }

    /// How much is held.
    pub fn usage(&self) -> GraphicsUsage {
        let store = self.lock();
        let glyphs = store.typesetter.glyph_count();
        GraphicsUsage {
            textures: store.textures.len() - glyphs - 1,
            glyphs,
            atlas_pages: store.textures.atlas_pages(),
            shaders: store.shaders.len(),
            batches: store.batches.len(),
        }
    }

    fn with_shader<T>(
        &self,
        shader: Shader,
        act: impl FnOnce(&mut ShaderEntry) -> Result<T, RenderError>,
    ) -> Result<T> {
        let mut store = self.lock();
        let entry = store.shaders.get_mut(shader.0);
        Ok(act(entry.ok_or(RenderError::Removed("shader"))?)?)
    }
}

/// Counts of what a [`Graphics`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphicsUsage {
    /// Textures and render targets that were added and not removed.
    pub textures: usize,
    /// Glyph pictures in the cache.
    pub glyphs: usize,
    /// Pages of 2048 by 2048 pixels.
    pub atlas_pages: usize,
    /// Shaders, copies included.
    pub shaders: usize,
    /// Retained batches.
    pub batches: usize,
}
