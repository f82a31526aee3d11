//! The engine's own kinds of asset.

use super::formats::{self, font_file, sound_file};
use super::{Asset, Assets, ImageDecoder, Loader, preload::Decoder, with_file_name};
use njin_audio::{Music, MusicData, Sound, SoundData};
use njin_core::Result;
use njin_files::AssetKey;
use njin_render::{Font, Image, Shader, Texture, TextureOptions};
use std::path::Path;

impl Assets {
    /// A PNG, JPEG, GIF, WebP or BMP file as a texture, with nearest-neighbour filtering. If there is
    /// a `NAME.normal.png` beside it, that is its normal map.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # let folder = tempfile::tempdir()?;
    /// # njin_render::Image::filled(8, 8, njin_core::Color::RED).save_png(folder.path().join("hero.png"))?;
    /// # let mut game = App::new(Config::new("doc").assets(folder.path())).headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.assets.texture("hero.png")?;
    /// assert_eq!(ctx.assets.texture("hero.png")?, hero); // from the cache
    /// assert!(ctx.assets.texture("missing.png").is_err());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture> {
        self.load_copied(path)
    }

    /// Like [`texture`](Self::texture), and sets its options. A file has one texture, so the
    /// options apply wherever it is used.
    pub fn texture_with(
        &mut self,
        path: impl AsRef<Path>,
        options: TextureOptions,
    ) -> Result<Texture> {
        let texture = self.texture(path)?;
        self.graphics.set_texture_options(texture, options)?;
        Ok(texture)
    }

    /// A TrueType or OpenType file. It also supplies the characters that other fonts lack.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # let folder = tempfile::tempdir()?;
    /// # std::fs::write(folder.path().join("title.ttf"), notosans::REGULAR_TTF)?;
    /// # let mut game = App::new(Config::new("doc").assets(folder.path())).headless()?;
    /// # let ctx = game.context();
    /// let font = ctx.assets.font("title.ttf")?;
    /// assert_eq!(ctx.assets.path_of(&font), Some("title.ttf".as_ref()));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        self.load_copied(path)
    }

    /// A WGSL file; see [`Shader`].
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # let mut game = App::new(Config::new("doc").assets("../../examples/assets/hot_reload")).headless()?;
    /// # let ctx = game.context();
    /// let glow = ctx.assets.shader("glow.wgsl")?;
    /// assert_eq!(ctx.assets.shader("glow.wgsl")?, glow); // compiled once
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader> {
        self.load_copied(path)
    }

    /// A WAV, Ogg Vorbis, FLAC or MP3 file, decoded at once.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # let mut game = App::new(Config::new("doc").assets("../../examples/platformer/assets/audio")).headless()?;
    /// # let ctx = game.context();
    /// let jump = ctx.assets.sound("jump.wav")?;
    /// assert!(ctx.assets.sounds.duration(jump).unwrap().as_secs_f32() < 1.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn sound(&mut self, path: impl AsRef<Path>) -> Result<Sound> {
        self.load_copied(path)
    }

    /// A WAV, Ogg Vorbis, FLAC or MP3 file, decoded as it plays.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # let mut game = App::new(Config::new("doc").assets("../../examples/platformer/assets/audio")).headless()?;
    /// # let ctx = game.context();
    /// let theme = ctx.assets.music("title.ogg")?;
    /// assert!(ctx.assets.sounds.music_duration(theme).unwrap().as_secs_f32() > 1.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn music(&mut self, path: impl AsRef<Path>) -> Result<Music> {
        self.load_copied(path)
    }

    /// The pixels of a picture file, which are not kept.
    pub fn image(&self, path: impl AsRef<Path>) -> Result<Image> {
        let key = AssetKey::new(path);
        self.decode_image(key.as_path(), &self.read(&key)?)
            .map_err(|error| with_file_name(&key, error))
    }

    /// A texture from pixels made in code, with nearest-neighbour filtering.
    pub fn add_texture(&mut self, image: Image) -> Result<Texture> {
        self.graphics.add_texture(image, TextureOptions::new())
    }

    /// A sound from samples made in code.
    pub fn add_sound(&mut self, data: SoundData) -> Sound {
        self.sounds.add(data)
    }

    fn load_copied<T: Asset + Copy>(&mut self, path: impl AsRef<Path>) -> Result<T> {
        self.load(path).map(|handle| *self.get(handle))
    }

    fn decode_image(&self, path: &Path, bytes: &[u8]) -> Result<Image> {
        self.image_decoder(path)(bytes)
    }

    fn image_decoder(&self, path: &Path) -> ImageDecoder {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let registered = self.image_decoders.get(&extension).copied();
        registered.unwrap_or(formats::decode_image)
    }
}

impl Loader<'_> {
    /// Decodes a picture that is stored inside the file. Unlike [`Image::decode`], it adds only the
    /// decoders that the game's files need to a web build.
    pub fn decode_stored_image(&self, bytes: &[u8]) -> Result<Image> {
        formats::decode_image(bytes)
    }

    /// Gives a texture the normal map that lies beside its `picture`: `hero.normal.png` for `hero.png`.
    /// The picture is of use without it, so a bad one is a warning.
    pub fn load_normal_map(&mut self, texture: Texture, picture: &Path) {
        let path = picture.with_extension("normal.png");
        if !self.exists(&path) {
            return;
        }
        let outcome = self.assets.image(&path).and_then(|normals| {
            let outcome = self.assets.graphics.set_normal_map(texture, Some(normals));
            outcome.map_err(|error| error.context(path.display()))
        });
        if let Err(error) = outcome {
            tracing::warn!("{error}");
        }
    }
}

impl Asset for Texture {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let path = loader.path().to_owned();
        let image = match loader.take_decoded() {
            Some(image) => image,
            None => loader.assets.decode_image(&path, &bytes)?,
        };
        let texture = loader.assets.add_texture(image)?;
        loader.load_normal_map(texture, &path);
        Ok(texture)
    }

    fn decoder(assets: &Assets, path: &Path) -> Option<Decoder> {
        let decode = assets.image_decoder(path);
        Some(Box::new(move |bytes| Ok(Box::new(decode(bytes)?))))
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        let image = loader.assets.decode_image(loader.path(), &bytes)?;
        loader.assets.graphics.replace_texture(*self, image)?;
        let path = loader.path().to_owned();
        loader.load_normal_map(*self, &path);
        Ok(())
    }

    fn unload(self, assets: &mut Assets) {
        assets.graphics.remove_texture(self);
    }
}

impl Asset for Font {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        loader.assets.graphics.add_font(font_file(bytes)?)
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        loader
            .assets
            .graphics
            .replace_font(*self, font_file(bytes)?)
    }

    fn unload(self, assets: &mut Assets) {
        assets.graphics.remove_font(self);
    }
}

impl Asset for Shader {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let file = loader.path().to_string_lossy();
        loader
            .assets
            .graphics
            .add_shader(&file, &String::from_utf8(bytes)?)
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        let (file, source) = (loader.path().to_string_lossy(), String::from_utf8(bytes)?);
        loader.assets.graphics.replace_shader(*self, &file, &source)
    }

    fn unload(self, assets: &mut Assets) {
        assets.graphics.remove_shader(self);
    }
}

impl Asset for Sound {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let data = match loader.take_decoded() {
            Some(data) => data,
            None => SoundData::decode(sound_file(bytes)?)?,
        };
        Ok(loader.assets.add_sound(data))
    }

    fn decoder(_: &Assets, _: &Path) -> Option<Decoder> {
        Some(Box::new(|bytes| {
            Ok(Box::new(SoundData::decode(sound_file(bytes.into())?)?))
        }))
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        loader
            .assets
            .sounds
            .replace(*self, SoundData::decode(sound_file(bytes)?)?);
        Ok(())
    }

    fn unload(self, assets: &mut Assets) {
        assets.sounds.remove(self);
    }
}

impl Asset for Music {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let data = match loader.take_decoded() {
            Some(data) => data,
            None => MusicData::new(sound_file(bytes)?)?,
        };
        Ok(loader.assets.sounds.add_music(data))
    }

    fn decoder(_: &Assets, _: &Path) -> Option<Decoder> {
        Some(Box::new(|bytes| {
            Ok(Box::new(MusicData::new(sound_file(bytes.into())?)?))
        }))
    }

    fn reload(&mut self, bytes: Vec<u8>, loader: &mut Loader) -> Result {
        loader
            .assets
            .sounds
            .replace_music(*self, MusicData::new(sound_file(bytes)?)?);
        Ok(())
    }

    fn unload(self, assets: &mut Assets) {
        assets.sounds.remove_music(self);
    }
}
