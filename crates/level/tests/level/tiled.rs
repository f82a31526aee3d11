//! Tiled maps. Pictures are written as text, a letter to a pixel, from the rules of Tiled's renderers.

mod blending;
mod classes;
mod contents;
mod leftovers;
mod mistakes;
mod pictures;
mod solids;

use njin_app::{App, Config, Headless, Module};
use njin_core::{Color, Result, Transform};
use njin_ecs::Entity;
use njin_level::{LevelContext, LevelOptions, SpawnedLevel};
use njin_render::{Camera, Image};
use std::{fs, path::Path, time::Duration};
use tempfile::TempDir;

const PALETTE: [(char, u32); 7] = [
    ('.', 0x000000),
    ('r', 0xff0000),
    ('g', 0x00ff00),
    ('b', 0x0000ff),
    ('y', 0xffff00),
    ('m', 0xff00ff),
    ('w', 0xffffff),
];

/// Four tiles of 2x2: red, green, blue, and one that shows how it is turned.
const TILES: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;
/// Four tiles of 4x2: red, green, blue and yellow.
const WIDE: &str =
    r#"<tileset firstgid="1" tilewidth="4" tileheight="2"><image source="wide.png"/></tileset>"#;

/// A map whose `body` starts on line 2. It is orthogonal unless the attributes say otherwise.
fn map(
    [width, height]: [u32; 2],
    [across, down]: [u32; 2],
    attributes: &str,
    body: &str,
) -> String {
    let orientation = if attributes.contains("orientation") {
        ""
    } else {
        r#"orientation="orthogonal""#
    };
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="{across}" tileheight="{down}" {orientation} {attributes}>
{body}
</map>"#
    )
}

fn layer([width, height]: [u32; 2], attributes: &str, csv: &str) -> String {
    format!(
        r#"<layer name="Ground" width="{width}" height="{height}" {attributes}><data encoding="csv">{csv}</data></layer>"#
    )
}

/// A game, and the folder of its assets.
struct Project {
    game: Headless,
    folder: TempDir,
}

impl Project {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let project = Self {
            game: start(folder.path()),
            folder,
        };
        project
            .image("tiles.png", "rrggbbrg rrggbbby")
            .image("wide.png", "rrrrggggbbbbyyyy rrrrggggbbbbyyyy")
    }

    fn fixtures() -> Self {
        Self {
            game: start(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tiled")),
            folder: TempDir::new().unwrap(),
        }
    }

    fn file(self, name: &str, text: &str) -> Self {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn image(self, name: &str, rows: &str) -> Self {
        let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
        let color = |x, y| {
            let letter = char::from(rows[y as usize][x as usize]);
            Color::hex(PALETTE.iter().find(|entry| entry.0 == letter).unwrap().1)
        };
        let image = Image::from_fn(rows[0].len() as u32, rows.len() as u32, color);
        image.save_png(self.folder.path().join(name)).unwrap();
        self
    }

    fn spawn(&mut self, name: &str) -> Result<Entity> {
        self.game.context().spawn_level(name)
    }

    fn level(&mut self, root: Entity) -> &SpawnedLevel {
        self.game.context().world.get(root).unwrap()
    }

    /// Points a camera at exactly the level's rectangle.
    fn frame(&mut self, root: Entity) {
        let bounds = self.level(root).bounds();
        self.game
            .context()
            .world
            .spawn((Transform::from(bounds.center()), Camera::default()));
        self.game.resize(bounds.width as u32, bounds.height as u32);
    }

    fn screenshot(&mut self, after: Duration) -> Image {
        self.game.step_by(after).unwrap();
        self.game.screenshot().unwrap()
    }

    fn export(&mut self, name: &str) -> Image {
        let options = LevelOptions::new().picture_only(true);
        let root = self.game.context().spawn_level_with(name, options).unwrap();
        self.frame(root);
        self.screenshot(Duration::ZERO)
    }

    fn draw(self, tmx: &str) -> String {
        letters(&self.file("map.tmx", tmx).export("map.tmx"))
    }
}

fn start(assets: &Path) -> Headless {
    let config = Config::new("test")
        .size(16, 16)
        .assets(assets)
        .background(Color::BLACK);
    let app = App::new(config).register_all(njin_builtin::modules());
    let app = app.register(Module::new("njin.data", njin_data::setup));
    app.register(njin_level::module()).headless().unwrap()
}

/// The rows, with spaces between them.
fn letters(image: &Image) -> String {
    let letter = |pixel: &[u8; 4]| {
        let entry = PALETTE
            .iter()
            .find(|entry| Color::hex(entry.1).to_rgba8() == *pixel);
        entry.map_or('?', |entry| entry.0)
    };
    let rows = image.pixels().chunks(image.width() as usize);
    rows.map(|row| row.iter().map(letter).collect())
        .collect::<Vec<String>>()
        .join(" ")
}
