use njin_files::{AssetSource, write_atomic};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Set in a copy of this test binary, which then plays the game and writes what it read to this path.
const REPORT: &str = "NJIN_FILES_TEST_REPORT";

/// The search depends on the whole process, so each way of starting a game gets a real one.
#[test]
fn assets_are_found_however_the_game_is_started_and_a_failure_lists_the_paths_tried() {
    if let Some(report) = env::var_os(REPORT) {
        let read = AssetSource::default().read_text("hero.txt");
        return fs::write(report, read.unwrap_or_else(|error| error.to_string())).unwrap();
    }

    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [project, shipped, elsewhere] = ["project", "shipped", "elsewhere"].map(|name| {
        let folder = root.path().join(name);
        fs::create_dir(&folder).unwrap();
        folder
    });
    let hero = |place: &Path| place.join("assets").join("hero.txt");
    let game = shipped
        .join("game")
        .with_extension(env::consts::EXE_EXTENSION);
    fs::copy(env::current_exe().unwrap(), &game).unwrap();

    let start_at = |game: &Path, manifest_folder: Option<&Path>, working_folder: &Path| {
        let report = root.path().join("report");
        let output = Command::new(game)
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(REPORT, &report)
            .env_remove("CARGO_MANIFEST_DIR")
            .envs(manifest_folder.map(|folder| ("CARGO_MANIFEST_DIR", folder)))
            .current_dir(working_folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        fs::read_to_string(report).unwrap()
    };
    let start = |manifest_folder: Option<&Path>, working_folder: &Path| {
        start_at(&game, manifest_folder, working_folder)
    };
    let failure = |places: &[&Path]| {
        let tried: Vec<_> = places
            .iter()
            .map(|place| hero(place).display().to_string())
            .collect();
        format!("cannot find hero.txt: tried {}", tried.join(", "))
    };

    assert_eq!(
        start(Some(&project), &elsewhere),
        failure(&[&project, &shipped, &elsewhere])
    );
    assert_eq!(
        start(None, &shipped),
        failure(&[&shipped]),
        "no path is listed twice"
    );

    write_atomic(hero(&project), "project").unwrap();
    assert_eq!(
        start(Some(&project), &elsewhere),
        "project",
        "under cargo run"
    );
    assert_eq!(start(None, &project), "project", "from the project root");

    write_atomic(hero(&shipped), "shipped").unwrap();
    assert_eq!(
        start(None, &elsewhere),
        "shipped",
        "shipped, and started from elsewhere"
    );
    assert_eq!(
        start(None, &project),
        "shipped",
        "the executable's folder beats the working one"
    );
    assert_eq!(
        start(Some(&project), &shipped),
        "project",
        "cargo's folder beats both"
    );

    let contents = root.path().join("Game.app/Contents");
    write_atomic(hero(&contents.join("Resources")), "bundled").unwrap();
    fs::create_dir(contents.join("MacOS")).unwrap();
    let bundled = contents.join("MacOS").join(game.file_name().unwrap());
    fs::copy(&game, &bundled).unwrap();
    assert_eq!(start_at(&bundled, None, &project), "bundled");
}

#[test]
fn the_asset_folder_can_have_another_name() {
    let found = AssetSource::new(r"tests\files").locate("main.rs").unwrap();
    assert_eq!(
        found,
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/main.rs")
    );
}
