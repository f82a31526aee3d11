//! The asset cache.

use crate::support::{GREEN, Log, RED, bounds, color, config, empty};
use njin::{
    app::{Asset, Assets, Loader},
    prelude::*,
};
use std::{fs, path::Path};
use tempfile::TempDir;

/// A game whose asset folder holds these files and a red `art/hero.png` of 4 by 2.
fn with_files(files: &[(&str, &[u8])]) -> (Headless, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    let hero = Image::filled(4, 2, color(RED));
    hero.save_png(folder.path().join("art/hero.png")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    (empty(config().assets(folder.path())), folder)
}

fn show(game: &mut Headless, texture: Texture, x: f32) {
    let sprite = (Transform::at(x, 10.0), Sprite::new(texture));
    game.context().world.spawn(sprite);
    game.step().unwrap();
}

/// The texts of the files that each line of its own file names.
struct Texts(Vec<String>);

impl Asset for Texts {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let mut texts = Vec::new();
        for line in String::from_utf8(bytes)?.lines() {
            let path = loader.sibling(line);
            if line.ends_with(".list") {
                loader.assets.load::<Self>(path)?;
            } else {
                texts.push(String::from_utf8(loader.read(path)?)?);
            }
        }
        Ok(Self(texts))
    }
}

#[test]
fn a_file_is_read_once_however_its_path_is_spelled() -> Result {
    let (mut game, folder) = with_files(&[]);
    let assets = &mut game.context().assets;
    let hero = assets.texture("art/hero.png")?;
    fs::remove_file(folder.path().join("art/hero.png"))?;
    for path in [
        "art/hero.png",
        "./art//hero.png",
        r"art\hero.png",
        "x/../art/hero.png",
    ] {
        assert_eq!(assets.texture(path)?, hero, "{path}");
    }
    show(&mut game, hero, 10.0);
    assert_eq!(bounds(&mut game, RED), Some([8, 9, 4, 2]));
    Ok(())
}

#[test]
fn an_unloaded_texture_draws_nothing_and_is_read_anew() -> Result {
    let (mut game, folder) = with_files(&[]);
    let old = game.context().assets.texture("art/hero.png")?;
    show(&mut game, old, 10.0);
    assert!(bounds(&mut game, RED).is_some());
    Image::filled(2, 2, color(GREEN)).save_png(folder.path().join("art/hero.png"))?;
    game.context().assets.unload("./art/hero.png");
    let new = game.context().assets.texture("art/hero.png")?;
    show(&mut game, new, 30.0);
    assert_eq!(bounds(&mut game, RED), None);
    assert_eq!(bounds(&mut game, GREEN), Some([29, 9, 2, 2]));
    Ok(())
}

#[test]
fn a_custom_asset_records_the_files_that_it_read() -> Result {
    let (mut game, _folder) = with_files(&[
        ("art/all.list", b"a.txt\n../b.txt"),
        ("art/a.txt", b"A"),
        ("b.txt", b"B"),
    ]);
    let assets = &mut game.context().assets;
    let handle = assets.load::<Texts>("art/all.list")?;
    assert_eq!(assets.get(handle).0, ["A", "B"]);
    let files: Vec<_> = assets.files(handle).collect();
    assert_eq!(files, ["art/all.list", "art/a.txt", "b.txt"].map(Path::new));

    assets.unload("art/all.list");
    assert_ne!(assets.load::<Texts>("art/all.list")?, handle);
    assert!(assets.try_get(handle).is_none());
    Ok(())
}

#[test]
fn assets_are_freed_when_the_game_ends_without_being_unloaded_by_hand() -> Result {
    thread_local!(static LOG: Log = Log::default());
    struct Noisy(String);
    impl Asset for Noisy {
        fn load(bytes: Vec<u8>, _: &mut Loader) -> Result<Self> {
            Ok(Self(String::from_utf8(bytes)?))
        }
        fn unload(self, _: &mut Assets) {
            LOG.with(|log| log.push("unload"));
        }
    }
    impl Drop for Noisy {
        fn drop(&mut self) {
            LOG.with(|log| log.push(&self.0));
        }
    }
    let (mut game, _folder) = with_files(&[("a", b"drop-a"), ("b", b"drop-b")]);
    let assets = &mut game.context().assets;
    assets.load::<Noisy>("a")?;
    assets.load::<Noisy>("b")?;
    assets.unload("a");
    assert_eq!(LOG.with(Log::take), "unload drop-a");
    game.finish()?;
    assert_eq!(LOG.with(Log::take), "drop-b");
    Ok(())
}

#[test]
fn an_image_decoder_is_chosen_by_extension_in_any_case() -> Result {
    let (mut game, _folder) = with_files(&[("dot.RAW", &[GREEN, GREEN, GREEN, GREEN].concat())]);
    let assets = &mut game.context().assets;
    assert!(assets.texture("dot.RAW").is_err());
    assets.register_image_decoder("raw", |bytes| Image::from_rgba(2, 2, bytes));
    assert_eq!(assets.image("art/hero.png")?.pixel(0, 0), RED);
    let dot = assets.texture("dot.RAW")?;
    show(&mut game, dot, 10.0);
    assert_eq!(bounds(&mut game, GREEN), Some([9, 9, 2, 2]));
    Ok(())
}

#[test]
fn a_missing_file_is_named_with_the_path_tried_and_can_be_loaded_once_it_exists() -> Result {
    let (mut game, folder) = with_files(&[]);
    let (assets, path) = (&mut game.context().assets, folder.path().join("late.png"));
    assert_eq!(
        assets.texture("late.png").unwrap_err().to_string(),
        format!("cannot find late.png: tried {}", path.display())
    );
    fs::copy(folder.path().join("art/hero.png"), path)?;
    assert!(assets.texture("late.png").is_ok());
    Ok(())
}

#[test]
fn a_corrupt_file_of_any_kind_is_named_once_before_the_cause() {
    let (mut game, _folder) = with_files(&[("junk.bin", b"not anything at all")]);
    let assets = &mut game.context().assets;
    for error in [
        assets.texture("junk.bin").err(),
        assets.image("junk.bin").err(),
        assets.font("junk.bin").err(),
        assets.shader("junk.bin").err(),
        assets.sound("junk.bin").err(),
        assets.music("junk.bin").err(),
    ] {
        let message = error.unwrap().to_string();
        let cause = message.strip_prefix("junk.bin:").expect(&message);
        assert!(cause.len() > 10 && !cause.contains("junk.bin"), "{message}");
    }
}

#[test]
fn an_error_in_a_nested_load_names_both_files_and_a_loop_is_an_error() {
    let (mut game, _folder) = with_files(&[
        ("outer.list", b"inner.list"),
        ("inner.list", b"\xff"),
        ("loop.list", b"loop.list"),
    ]);
    let mut error = |path| {
        let loaded = game.context().assets.load::<Texts>(path);
        loaded.unwrap_err().to_string()
    };
    assert!(error("outer.list").starts_with("outer.list: inner.list: invalid utf-8"));
    assert_eq!(
        error("loop.list"),
        "loop.list: it needs itself in order to load"
    );
}

#[test]
fn a_picture_is_known_by_its_content_whatever_its_extension() -> Result {
    let gif = include_bytes!("../../crates/render/tests/pixels/pictures/animated.gif");
    let webp = include_bytes!("../../crates/render/tests/pixels/pictures/lossless.webp");
    let files = [
        ("a.gif", &gif[..]),
        ("b.png", gif),
        ("c.WEBP", webp),
        ("d", webp),
    ];
    let (mut game, _folder) = with_files(&files);
    let assets = &mut game.context().assets;
    for (name, _) in files {
        assert_eq!(assets.image(name)?.pixel(1, 0), GREEN);
        let texture = assets.texture(name)?;
        assert_eq!(
            assets
                .grid_sheet(texture, SheetGrid::new(1, 1))?
                .frame_count(),
            6
        );
    }
    Ok(())
}

#[test]
fn a_path_in_the_wrong_case_names_the_real_file_even_if_it_is_cached_or_inside_another_file() {
    let level = include_bytes!("../fixtures/files/other_case.ldtk");
    let sheet = br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],
        "meta": {"image": "Tiles.png"}}"#;
    let (mut game, folder) = with_files(&[("level.ldtk", level), ("sheet.json", sheet)]);
    let tiles = Image::filled(32, 16, color(RED));
    tiles.save_png(folder.path().join("tiles.png")).unwrap();
    let ctx = game.context();
    ctx.assets.texture("tiles.png").unwrap();
    for outcome in [
        ctx.assets.texture("Tiles.png").map(drop),
        ctx.assets
            .load::<njin::animation::SpriteSheet>("sheet.json")
            .map(drop),
        ctx.spawn_level("level.ldtk").map(drop),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(
            message.contains("Tiles.png: its letter case") && message.ends_with("tiles.png"),
            "{message}"
        );
    }
}
