//! The project file, and where a game's files are found.

use crate::support::*;
use njin::files::{embed_assets, write_atomic};
use njin::prelude::*;
use tempfile::TempDir;

const FIXTURE: &str = "fixtures/files/njin.toml";

fn play(systems: &mut Systems, log: &Log) {
    systems.add(Phase::Startup, log.note("startup"));
    systems.on_enter("play", log.note("enter"));
    systems
        .add(Phase::Update, log.note("playing"))
        .in_scene("play");
    systems.on_exit("play", log.note("exit"));
    systems.add(Phase::Shutdown, log.note("shutdown"));
}

#[test]
fn the_start_scene_plays_on_the_first_frame_and_exits_at_the_end() {
    let (mut game, log) = logged(Config::load(FIXTURE).unwrap(), play);
    game.step().unwrap();
    assert_eq!(log.take(), "startup enter playing");
    game.finish().unwrap();
    assert_eq!(log.take(), "exit shutdown");
}

#[test]
fn an_asset_folder_in_the_wrong_case_is_an_error_that_names_the_real_one() {
    let folder = TempDir::new().unwrap();
    write_atomic(folder.path().join("Assets/note.txt"), "").unwrap();
    write_atomic(folder.path().join("njin.toml"), "title = 'a'").unwrap();
    let error = Config::load(folder.path().join("njin.toml")).unwrap_err();
    assert!(error.to_string().ends_with("Assets"), "{error}");
}

#[test]
fn the_project_file_sets_up_the_game_and_chained_methods_apply_after_it() {
    let (mut game, _) = logged(Config::load(FIXTURE).unwrap().tick_rate(25), play);
    game.step().unwrap();
    assert_eq!(game.screenshot().unwrap().pixel(63, 47), [16, 32, 48, 255]);
    let ctx = game.context();
    assert_eq!(ctx.window.title(), "Fixture");
    assert_eq!(ctx.window.size(), vec2(32.0, 24.0));
    assert_eq!(ctx.time.fixed_delta(), 0.04);
    assert!(ctx.assets.exists("note.txt"), "assets are beside the file");
}

#[test]
fn windows_text_and_paths_with_spaces_and_accents_work() {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("trò chơi");
    let text = "\u{feff}title = 'Việt'\r\ntarget_fps = 60\r\nbackground = [1, 0, 0]\r\n\
                assets = 'mes données'\r\nuser_folder = 'người chơi'\r\n";
    write_atomic(folder.join("njin.toml"), text).unwrap();
    write_atomic(folder.join("mes données/é.txt"), "found").unwrap();
    let mut game = empty(Config::load(folder.join("njin.toml")).unwrap());
    let ctx = game.context();
    assert_eq!(ctx.window.title(), "Việt");
    assert_eq!(ctx.assets.read_text("é.txt").unwrap(), "found");
    assert_eq!(
        ctx.assets.user_files.folder(),
        Some(&*folder.join("người chơi"))
    );
}

#[test]
fn a_mistake_or_a_senseless_value_names_the_file_the_line_and_the_key() {
    let root = TempDir::new().unwrap();
    let file = root.path().join("njin.toml");
    for line in [
        "size = [0, 600]",
        "size = [800, -1]",
        "size = [800]",
        "size = [800, 600, 3]",
        "size = [16385, 600]",
        "size = '800x600'",
        "virtual_size = [320, 0]",
        "design_size = [0, 720]",
        "scaling = 'stretch'",
        "tick_rate = 0",
        "tick_rate = 59.5",
        "tick_rate = 1e12",
        "tick_rate = nan",
        "target_fps = -1",
        "target_fps = nan",
        "target_fps = inf",
        "background = '#12345'",
        "background = 'blurple'",
        "background = [255, 0, 0]",
        "background = [nan, 0, 0]",
        "background = [0, 0, 0, 1, 1]",
        "seed = -1",
        "vsync = 'yes'",
        "vsync = yes",
        "start_scene = ''",
        "id = ' '",
        "backend = 'glide'",
        "title = 'twice'",
    ] {
        write_atomic(&file, format!("title = 'a'\n\n{line}\n")).unwrap();
        let message = Config::load(&file).expect_err(line).to_string();
        let key = line.split(' ').next().unwrap();
        let start = format!("{}:3: {key}", file.display());
        assert!(message.starts_with(&start), "{line}: {message}");
    }
}

#[test]
fn an_unknown_setting_is_named_along_with_the_valid_ones() {
    let error = Config::from_toml("title = 'a'\nfulscreen = true").unwrap_err();
    let message = error.to_string();
    assert!(
        message.starts_with("njin.toml:2: fulscreen: unknown"),
        "{message}"
    );
    for valid in ["`title`", "`fullscreen`", "`start_scene`"] {
        assert!(message.contains(valid), "{message}");
    }
}

#[test]
fn embedded_assets_load_list_and_know_their_paths() {
    let assets = embed_assets!("$CARGO_MANIFEST_DIR/fixtures/files/assets");
    let mut game = empty(config().embedded(assets));
    let assets = &mut game.context().assets;
    assert_eq!(
        assets.list(""),
        ["hero.png", "note.txt"].map(std::path::PathBuf::from)
    );
    let loaded = assets.texture("./hero.png").unwrap();
    let made = assets
        .add_texture(assets.image("hero.png").unwrap())
        .unwrap();
    assert_eq!(assets.path_of(&loaded), Some("hero.png".as_ref()));
    assert_eq!(assets.path_of(&made), None);
    assets.unload("hero.png");
    assert_eq!(assets.path_of(&loaded), None);
}

#[cfg(target_os = "linux")]
mod processes {
    use super::write_atomic;
    use crate::window::process::Process;
    use std::{fs, path::Path, process::Command};

    fn start(game: &Path, place: &str, working_folder: &Path, package: Option<&Path>) -> Process {
        Process::spawn(
            Command::new(game)
                .args(["project", place])
                .env_remove("CARGO_MANIFEST_DIR")
                .envs(package.map(|folder| ("CARGO_MANIFEST_DIR", folder)))
                .current_dir(working_folder),
        )
    }

    #[test]
    fn a_project_is_found_under_cargo_run_from_its_root_shipped_and_embedded() {
        let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let elsewhere = root.path();
        let (project, shipped) = (
            elsewhere.join("my project"),
            elsewhere.join("bản phát hành"),
        );
        let (built, sold) = (project.join("target/release/game"), shipped.join("game"));
        for (folder, game, name) in [(&project, &built, "project"), (&shipped, &sold, "shipped")] {
            write_atomic(folder.join("njin.toml"), format!("title = '{name}'")).unwrap();
            write_atomic(folder.join("assets/note.txt"), name).unwrap();
            fs::create_dir_all(game.parent().unwrap()).unwrap();
            fs::hard_link(env!("CARGO_BIN_EXE_probe"), game).unwrap();
        }

        start(&built, "found", elsewhere, Some(&project)).expect("project: project");
        start(&built, "found", &project, None).expect("project: project");
        start(&sold, "found", elsewhere, None).expect("shipped: shipped");
        start(&sold, "found", &project, None).expect("shipped: shipped");
        start(&built, "embedded", elsewhere, None).expect("Fixture: inside");
        start(&sold, "embedded", &project, None).expect("Fixture: inside");

        assert_eq!(
            start(&built, "found", elsewhere, None).failure(),
            format!(
                "Error: cannot find njin.toml: tried {}, {}",
                built.with_file_name("njin.toml").display(),
                elsewhere.join("njin.toml").display()
            )
        );
    }
}

#[test]
fn a_project_files_start_scene_may_be_a_scene_file() -> Result {
    let folder = tempfile::tempdir()?;
    let project = folder.path().join("njin.toml");
    njin::files::write_atomic(&project, "title = 'cave'\nstart_scene = 'cave'")?;
    let scene = "[[entity]]\nTransform = { position = [3, 4] }";
    njin::files::write_atomic(folder.path().join("assets/scenes/cave.toml"), scene)?;
    let mut game = njin::create(Config::load(project)?).headless()?;
    let placed = game.context().world.query::<&Transform>();
    assert_eq!(placed.single()?.position, vec2(3.0, 4.0));
    game.finish()
}
