use crate::*;
use njin_core::{Transform, vec2};
use njin_data::{DataContext, Saved};
use njin_fx::{Emitter, SpawnArea};
use njin_render::Image;
use std::{fs, time::Instant};
use tempfile::TempDir;

fn with_files(files: &[(&str, &str)]) -> (TempDir, Headless) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("prefabs")).unwrap();
    let green = Image::filled(2, 2, Color::GREEN);
    green.save_png(folder.path().join("green.png")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let config = config()
        .assets(folder.path())
        .hot_reload(true)
        .start_scene("a");
    let game = app(config).headless().unwrap();
    (folder, game)
}

/// Real time passes, and game time nearly stands still.
fn until(game: &mut Headless, done: impl Fn(&mut Headless) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !done(game) {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
        game.step_by(Duration::from_micros(1)).unwrap();
    }
}

fn shows(color: [u8; 4]) -> impl Fn(&mut Headless) -> bool {
    move |game| game.screenshot().unwrap().pixel(8, 8) == color
}

#[test]
fn a_file_changes_its_preset_however_an_editor_saved_it() {
    let text = "preset = 'smoke'\nrate = 12\nlifetime = [0.5, 2]\nspeed = 7\nsize = [3, 9.5]\n\
                area = { Rect = [12, 2] }\ncolor = '#ff0000'\ntexture = 'green.png'\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (_folder, mut game) = with_files(&[("a.toml", text), ("b.toml", &windows)]);
    let assets = &mut game.context().assets;
    let expected = ParticleEffect::smoke()
        .rate(12.0)
        .lifetime(0.5..2.0)
        .speed(7.0)
        .size([3.0, 9.5])
        .area(SpawnArea::Rect(vec2(12.0, 2.0)))
        .color(Color::RED)
        .texture(assets.texture("green.png").unwrap());
    for file in ["a.toml", "b.toml"] {
        let handle = assets.load::<ParticleEffect>(file).unwrap();
        assert_eq!(*assets.get(handle), expected);
    }
}

#[test]
fn a_mistake_names_the_file_the_key_and_the_cause() {
    let (folder, mut game) = with_files(&[]);
    for (text, words) in [
        ("raet = 3", ["raet", "unknown field"]),
        ("preset = 'fier'", ["preset", "`fire`"]),
        ("rate = -1", ["rate", "not negative"]),
        ("count = -1", ["count", "-1"]),
        ("speed = nan", ["speed", "finite"]),
        ("speed = [9, 1]", ["speed", "above the second"]),
        ("speed = [1, 2, 3]", ["speed", "[min, max]"]),
        ("size = []", ["size", "1 to 8"]),
        ("size = [1, 2, 3, 4, 5, 6, 7, 8, 9]", ["size", "1 to 8"]),
        ("color = ['red']", ["color", "red"]),
        ("texture = 'gone.png'", ["texture", "gone.png"]),
    ] {
        fs::write(folder.path().join("bad.toml"), text).unwrap();
        let error = game.context().assets.load::<ParticleEffect>("bad.toml");
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with("bad.toml:"), "{error}");
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_saved_file_changes_living_particles_and_a_broken_one_does_not() {
    let (folder, mut game) = with_files(&[("a.toml", "speed = 0\ncolor = '#ff0000'")]);
    let file = game
        .context()
        .assets
        .load::<ParticleEffect>("a.toml")
        .unwrap();
    burst(&mut game, file, vec2(8.0, 8.0));
    game.step().unwrap();
    assert!(shows([255, 0, 0, 255])(&mut game));
    fs::write(folder.path().join("a.toml"), "color = '#0000ff'").unwrap();
    until(&mut game, shows([0, 0, 255, 255]));
    fs::write(folder.path().join("a.toml"), "rate = -1").unwrap();
    until(&mut game, |game| {
        game.context().assets.reload_errors().count() == 1
    });
    assert!(shows([0, 0, 255, 255])(&mut game));
}

#[test]
fn a_prefab_names_a_file_or_holds_an_effect_that_reloads() {
    let inline = "Emitter = { effect = { count = 7, speed = 0, texture = 'green.png' }, \
                  emitting = false, burst = true }";
    let (folder, mut game) = with_files(&[
        ("a.toml", "rate = 8"),
        ("prefabs/named.toml", "Emitter.file = 'a.toml'"),
        ("prefabs/inline.toml", inline),
        (
            "prefabs/both.toml",
            "Emitter = { file = 'a.toml', effect = {} }",
        ),
    ]);
    let ctx = game.context();
    ctx.spawn_prefab("named", Transform::at(50.0, 50.0))
        .unwrap();
    ctx.spawn_prefab("inline", Transform::at(8.0, 8.0)).unwrap();
    let error = ctx.spawn_prefab("both", ()).unwrap_err().to_string();
    assert!(
        error.contains("both.toml") && error.contains("not both"),
        "{error}"
    );
    play(&mut game, 2, 250);
    assert_eq!(live(&mut game), 4 + 7);
    assert!(shows([0, 255, 0, 255])(&mut game));

    let blue = inline.replace("texture = 'green.png'", "color = '#0000ff'");
    fs::write(folder.path().join("prefabs/inline.toml"), blue).unwrap();
    until(&mut game, shows([0, 0, 255, 255]));
    assert_eq!(live(&mut game), 4 + 7);
}

#[test]
fn a_save_keeps_emitters_and_not_their_particles() {
    let (_folder, mut game) = with_files(&[("a.toml", "rate = 8")]);
    let ctx = game.context();
    let file = ctx.assets.load::<ParticleEffect>("a.toml").unwrap();
    let own = ParticleEffect::smoke()
        .rate(4.0)
        .size([1.0, 2.0])
        .color(Color::RED)
        .speed(1.0..2.0);
    ctx.world.spawn((Emitter::new(file), Saved));
    ctx.world.spawn((Emitter::new(own).intensity(3.0), Saved));
    play(&mut game, 3, 250);
    game.context().save("slot").unwrap();
    game.context().load("slot").unwrap();
    play(&mut game, 1, 250);
    assert_eq!(live(&mut game), 2 + 3);
}
