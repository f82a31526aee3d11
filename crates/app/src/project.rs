//! The project file, `njin.toml`.

use crate::window::{CursorGrab, ImageFile};
use crate::{Config, resolution::Resolution};
use njin_core::{Color, Error, Result, UVec2, uvec2};
use njin_files::{AssetSource, FileError, ParseError, parse_toml};
use njin_render::{Backend, Scaling};
use serde::Deserialize;
use std::path::Path;

/// The side of the largest picture that desktop GPUs draw.
const LONGEST_SIDE: i64 = 16_384;
const HIGHEST_TICK_RATE: i64 = 10_000;

impl Config {
    /// Reads a project file, usually `njin.toml`. Its keys are `title` and the names of this type's
    /// methods, which can still be chained after it.
    ///
    /// A relative path is looked for in the package under `cargo run`, beside the executable, and in
    /// the working directory. Folders, `assets` included, are relative to the file that is found.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let places = AssetSource::new("");
        let file = places.locate(path)?;
        let mut config = Project::parse(&file, &places.read_text(&file)?)?.into_config();
        let root = file.parent().unwrap_or(Path::new(""));
        // The folder is about to become an absolute path, whose letter case is not checked.
        if let Err(error @ FileError::WrongCase { .. }) =
            AssetSource::new(root).locate(&config.assets)
        {
            return Err(Error::from(error).context(file.display()));
        }
        config.assets = root.join(config.assets);
        config.user_folder = config.user_folder.map(|folder| root.join(folder));
        Ok(config)
    }

    /// Like [`load`](Self::load), from text: `Config::from_toml(include_str!("../njin.toml"))` builds
    /// the project file into the executable. Folders mean what they do in the chained methods.
    ///
    /// ```
    /// # use njin_app::Config;
    /// let config = Config::from_toml("title = 'hello'\nsize = [800, 600]")?.vsync(false);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        Ok(Project::parse(Path::new("njin.toml"), text)?.into_config())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Project {
    title: String,
    id: Option<Name>,
    size: Option<Size>,
    virtual_size: Option<Size>,
    design_size: Option<toml::Spanned<Size>>,
    scaling: Option<ScalingName>,
    resizable: Option<bool>,
    fullscreen: Option<bool>,
    vsync: Option<bool>,
    cursor_visible: Option<bool>,
    cursor_grab: Option<CursorGrab>,
    cursor_image: Option<Name>,
    cursor_hotspot: Option<Hotspot>,
    icon: Option<Name>,
    min_size: Option<Size>,
    target_fps: Option<FrameRate>,
    tick_rate: Option<TickRate>,
    background: Option<Background>,
    seed: Option<u64>,
    assets: Option<Name>,
    hot_reload: Option<bool>,
    overlay: Option<bool>,
    user_folder: Option<Name>,
    start_scene: Option<Name>,
    backend: Option<BackendName>,
}

impl Project {
    fn parse(file: &Path, text: &str) -> Result<Self, ParseError> {
        let project: Self = parse_toml(file, text)?;
        if let (Some(_), Some(design)) = (&project.virtual_size, &project.design_size) {
            let message = "`virtual_size` is set too; keep that for pixel art, or else this";
            let offset = design.span().start;
            return Err(ParseError::at(file, text, offset, "design_size", message));
        }
        Ok(project)
    }

    fn into_config(self) -> Config {
        let usual = Config::new(self.title);
        // Whoever wrote the file may use Windows while the player does not.
        let folder = |name: Name| name.0.replace('\\', "/").into();
        // Without `..usual`, so that a new field of `Config` cannot be forgotten here.
        Config {
            title: usual.title,
            id: self.id.map(|name| name.0),
            size: self.size.map_or(usual.size, |size| size.0),
            resolution: Resolution {
                fixed: None,
                virtual_size: self.virtual_size.map(|size| size.0),
                design_size: self.design_size.map(|size| size.get_ref().0),
                scaling: self.scaling.map(Scaling::from),
            },
            resizable: self.resizable.unwrap_or(usual.resizable),
            fullscreen: self.fullscreen.unwrap_or(usual.fullscreen),
            vsync: self.vsync.unwrap_or(usual.vsync),
            cursor_visible: self.cursor_visible.unwrap_or(usual.cursor_visible),
            cursor_grab: self.cursor_grab.unwrap_or(usual.cursor_grab),
            cursor_image: self.cursor_image.map(folder).map(ImageFile::new),
            cursor_hotspot: self.cursor_hotspot.map_or(usual.cursor_hotspot, |at| at.0),
            icon: self.icon.map(folder).map(ImageFile::new),
            min_size: self.min_size.map(|size| size.0),
            target_fps: self.target_fps.map(|rate| rate.0),
            tick_rate: self.tick_rate.map_or(usual.tick_rate, |rate| rate.0),
            background: self.background.map_or(usual.background, |color| color.0),
            seed: self.seed,
            assets: self.assets.map_or(usual.assets, folder),
            embedded: None,
            system_languages: None,
            hot_reload: self.hot_reload,
            overlay: self.overlay,
            user_folder: self.user_folder.map(folder),
            start_scene: self.start_scene.map(|name| name.0),
            backend: match self.backend {
                None => usual.backend,
                Some(BackendName::Auto) => Backend::Auto,
                Some(BackendName::Native) => Backend::Native,
                Some(BackendName::Gl) => Backend::Gl,
            },
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum BackendName {
    Auto,
    Native,
    Gl,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ScalingName {
    Whole,
    Fit,
    Expand,
}

impl From<ScalingName> for Scaling {
    fn from(name: ScalingName) -> Self {
        match name {
            ScalingName::Whole => Self::Whole,
            ScalingName::Fit => Self::Fit,
            ScalingName::Expand => Self::Expand,
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.trim() {
            "" => Err("it is empty; leave the line out for the default"),
            _ => Ok(Self(name)),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<i64>")]
struct Size(UVec2);

impl TryFrom<Vec<i64>> for Size {
    type Error = String;

    fn try_from(sides: Vec<i64>) -> Result<Self, String> {
        match sides[..] {
            [width @ 1..=LONGEST_SIDE, height @ 1..=LONGEST_SIDE] => {
                Ok(Self(uvec2(width as u32, height as u32)))
            }
            _ => Err(format!(
                "expected [width, height], each from 1 to {LONGEST_SIDE}"
            )),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<u32>")]
struct Hotspot(UVec2);

impl TryFrom<Vec<u32>> for Hotspot {
    type Error = &'static str;

    fn try_from(place: Vec<u32>) -> Result<Self, Self::Error> {
        let place = <[u32; 2]>::try_from(place).map_err(|_| "expected [x, y]")?;
        Ok(Self(place.into()))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct TickRate(u32);

impl TryFrom<f64> for TickRate {
    type Error = String;

    fn try_from(rate: f64) -> Result<Self, String> {
        match rate as i64 {
            whole @ 1..=HIGHEST_TICK_RATE if rate.fract() == 0.0 => Ok(Self(whole as u32)),
            _ => Err(format!(
                "expected a whole number from 1 to {HIGHEST_TICK_RATE}, found {rate}"
            )),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f32")]
struct FrameRate(f32);

impl TryFrom<f32> for FrameRate {
    type Error = String;

    fn try_from(rate: f32) -> Result<Self, String> {
        if rate == 0.0 || (1.0..f32::INFINITY).contains(&rate) {
            Ok(Self(rate))
        } else {
            Err(format!("expected 1 or more, or 0 for no cap, found {rate}"))
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Background(Color);

impl TryFrom<toml::Value> for Background {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        // `Color` itself takes any channels, and toml lets it leave some unread.
        let too_long = value.as_array().is_some_and(|channels| channels.len() > 4);
        let in_range = |color: Color| {
            color
                .to_array()
                .iter()
                .all(|channel| (0.0..=1.0).contains(channel))
        };
        match Color::deserialize(value) {
            Ok(color) if in_range(color) && !too_long => Ok(Self(color)),
            _ => Err(r##"expected "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1"##),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_does_what_the_method_of_its_name_does() {
        let text = r##"
            title = "Đường về"
            id = "way-home"
            size = [800, 600]
            virtual_size = [320, 180]
            scaling = "expand"
            resizable = false
            fullscreen = true
            vsync = false
            cursor_visible = false
            cursor_grab = "confined"
            cursor_image = 'art\hand.png'
            cursor_hotspot = [3, 1]
            icon = "icon.png"
            min_size = [400, 300]
            target_fps = 144
            tick_rate = 50
            background = "#102030"
            seed = 7
            assets = 'my art\final'
            hot_reload = false
            overlay = false
            user_folder = "player"
            start_scene = "menu"
            backend = "gl"
        "##;
        let chained = Config::new("Đường về")
            .id("way-home")
            .size(800, 600)
            .virtual_size(320, 180)
            .scaling(Scaling::Expand)
            .resizable(false)
            .fullscreen(true)
            .vsync(false)
            .cursor_visible(false)
            .cursor_grab(CursorGrab::Confined)
            .cursor_image("art/hand.png")
            .cursor_hotspot(3, 1)
            .icon("icon.png")
            .min_size(400, 300)
            .target_fps(144.0)
            .tick_rate(50)
            .background(Color::hex(0x102030))
            .seed(7)
            .assets("my art/final")
            .hot_reload(false)
            .overlay(false)
            .user_folder("player")
            .start_scene("menu")
            .backend(Backend::Gl);
        for (text, expected) in [(text, chained), ("title = 'a'", Config::new("a"))] {
            let read = Config::from_toml(text).unwrap();
            assert_eq!(format!("{read:?}"), format!("{expected:?}"));
        }
    }
}
