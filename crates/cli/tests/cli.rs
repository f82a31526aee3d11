//! Runs the tool as Cargo does, on stand-in games that build in a moment.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

const MANIFEST: &str = r#"
[package]
name = "rocks"
version = "0.1.0"
edition = "2024"

[workspace]

[dependencies]
njin = { path = "../njin", default-features = false }

[features]
default = ["tools", "music"]
tools = ["njin/debug"]
music = []
"#;

/// Prints its features, a flag that the user may set, and where the engine's source was.
const MAIN: &str = r#"
#![allow(unexpected_cfgs)]
fn main() {
    let (tools, music) = (cfg!(feature = "tools"), cfg!(feature = "music"));
    println!("tools={tools} music={music} flag={} {}", cfg!(flag), njin::source());
}
"#;

const ENGINE: &str = r#"
[package]
name = "njin"
version = "0.1.0"
edition = "2024"
license = "MIT"

[dependencies]
njin-debug = { path = "../njin-debug", optional = true }

[features]
default = ["debug", "ui"]
debug = ["dep:njin-debug"]
ui = []
"#;

/// A home folder with the game `rocks` and a stand-in for the engine.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        let tools = "[package]\nname = 'njin-debug'\nversion = '0.1.0'\nedition = '2024'";
        home.write(&[
            ("rocks/Cargo.toml", MANIFEST),
            ("rocks/src/main.rs", MAIN),
            ("rocks/njin.toml", "title = 'Rocks'"),
            ("rocks/assets/hero.txt", "hero"),
            ("njin/Cargo.toml", ENGINE),
            ("njin/LICENSE", "The engine's terms"),
            (
                "njin/src/lib.rs",
                "pub fn source() -> &'static str { file!() }",
            ),
            ("njin-debug/Cargo.toml", tools),
            ("njin-debug/src/lib.rs", ""),
        ]);
        home
    }

    fn write(&self, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = self.0.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
    }

    /// `cargo njin` in the game's folder.
    fn tool(&self, arguments: &str) -> Command {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-njin"));
        // rustup finds its toolchains through the real home folder.
        let rustup = std::env::home_dir().unwrap().join(".rustup");
        tool.env(
            "RUSTUP_HOME",
            std::env::var_os("RUSTUP_HOME").unwrap_or(rustup.into()),
        );
        tool.env("HOME", self.0.path());
        for name in ["CARGO_TARGET_DIR", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
            tool.env_remove(name);
        }
        tool.current_dir(self.0.path().join("rocks"));
        tool.arg("njin").args(arguments.split(' '));
        tool
    }

    /// Runs the tool, and returns what it said.
    fn njin(&self, arguments: &str) -> Result<String, String> {
        let output = self.tool(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() {
            Ok(said)
        } else {
            Err(said)
        }
    }

    fn fails(&self, arguments: &str, cause: &str) {
        let said = self.njin(arguments).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_new_game_depends_on_this_checkout_and_replaces_nothing() {
    let home = Home::new();
    home.njin("new ../my-game --template topdown").unwrap();
    let game = home.0.path().join("my-game");
    let manifest: toml::Table = read(&game.join("Cargo.toml")).parse().unwrap();
    let njin = Path::new(manifest["dependencies"]["njin"]["path"].as_str().unwrap());
    assert_eq!(
        njin,
        Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("njin")
    );
    assert!(game.join("assets/world.ldtk").is_file() && game.join("src/knight.rs").is_file());

    home.fails("new ../my-game", "not an empty folder");
    assert!(read(&game.join("src/main.rs")).contains("mod knight;"));
    home.fails("new 1up", "cannot name a package");
    home.fails("new other --njin nowhere", "not a checkout");
    assert!(!home.0.path().join("rocks/other").exists());
}

#[test]
fn a_game_that_always_has_the_tools_is_refused_before_it_is_built() {
    let home = Home::new();
    let manifest = MANIFEST.replace(", default-features = false", "");
    home.write(&[("rocks/Cargo.toml", &manifest)]);
    home.fails("ship", r#"default-features = false, features = ["ui"]"#);
    assert!(!home.0.path().join("rocks/target/release").exists());
    home.njin("ship --keep-tools").unwrap();
}

#[test]
fn a_mistake_is_named() {
    let home = Home::new();
    home.fails("ship --package stones", "no package `stones`");
    home.fails("ship --bin stones", "-p rocks --bin rocks");
    home.fails("ship --features tools", "--keep-tools");
    for (project, cause) in [
        ("assets = '../njin'", "outside the package"),
        ("assets = 'art'", "cannot pack `art`"),
        ("icon = 'icon.png'", "no file assets/icon.png"),
        ("icon = 'hero.txt'", "not a whole PNG"),
        ("title = ", "njin.toml"),
    ] {
        home.write(&[("rocks/njin.toml", project)]);
        home.fails("ship", cause);
    }
    home.write(&[
        ("rocks/njin.toml", ""),
        ("rocks/src/main.rs", "fn main() { oops }"),
    ]);
    home.fails("ship", "cannot find value `oops`");
    assert!(!home.0.path().join("rocks/dist").exists());
    home.write(&[("rocks/src/bin/editor.rs", MAIN)]);
    home.fails("ship", "-p rocks --bin editor");
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// Unzips a shipped game, and returns the folder and the names in the zip.
    fn unzip(home: &Home, name: &str) -> (TempDir, Vec<String>) {
        let zip = home.0.path().join(format!("rocks/dist/{name}-linux.zip"));
        let mut zip = zip::ZipArchive::new(std::fs::File::open(zip).unwrap()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        zip.extract(folder.path()).unwrap();
        let names = zip.file_names().map(|name| name.unwrap().into_owned());
        (folder, names.collect())
    }

    fn played(home: &Home) -> String {
        let (folder, _) = unzip(home, "rocks");
        // Through a shell, which another test's fork cannot make find the file busy.
        let mut game = Command::new("sh");
        game.args(["-c", "cp -p rocks copy && ./copy"]);
        let output = game.current_dir(folder.path()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn a_shipped_game_has_its_files_and_notices_but_no_tools_or_home_folder() {
        let home = Home::new();
        let said = home.njin("ship linux").unwrap();
        assert!(said.contains("glibc 2."), "{said}");
        let (folder, names) = unzip(&home, "rocks");
        assert_eq!(
            names,
            ["assets/hero.txt", "LICENSES.txt", "njin.toml", "rocks"]
        );
        let notices = read(&folder.path().join("LICENSES.txt"));
        assert!(notices.contains("The engine's terms") && !notices.contains("njin-debug"));
        assert_eq!(
            played(&home),
            "tools=false music=true flag=false ~/njin/src/lib.rs\n"
        );
    }

    #[test]
    fn the_users_own_compiler_flags_stay() {
        for table in ["build", "target.'cfg(unix)'"] {
            let home = Home::new();
            let config = format!("[{table}]\nrustflags = ['--cfg', 'flag']");
            home.write(&[("rocks/.cargo/config.toml", &config)]);
            home.njin("ship").unwrap();
            assert!(played(&home).ends_with("flag=true ~/njin/src/lib.rs\n"));
        }
    }

    #[test]
    fn an_example_ships_with_the_files_beside_it() {
        let home = Home::new();
        let manifest = format!("{MANIFEST}[package.metadata.njin]\ninclude = ['credits.txt']");
        let code = r#"fn main() { /* .assets("maps") */ }"#;
        home.write(&[
            (
                "rocks/Cargo.toml",
                &format!("{manifest}\n[[example]]\nname = 'demo'\npath = 'demo/main.rs'"),
            ),
            ("rocks/demo/main.rs", code),
            ("rocks/demo/njin.toml", "assets = 'art'"),
            ("rocks/demo/art/a.txt", ""),
            ("rocks/credits.txt", ""),
            ("rocks/maps/a.txt", ""),
        ]);
        let said = home.njin("ship --example demo").unwrap();
        assert!(said.contains(r#"include = ["maps"]"#), "{said}");
        let program = format!("demo.{}", std::env::consts::ARCH);
        let expected = [
            "credits.txt",
            &program,
            "demo/art/a.txt",
            "demo/njin.toml",
            "LICENSES.txt",
        ];
        assert_eq!(unzip(&home, "demo").1, expected);
    }
}

#[test]
fn files_that_would_be_packed_or_left_by_mistake_are_an_error() {
    let home = Home::new();
    let manifest = read(&home.0.path().join("rocks/Cargo.toml"));
    let exclude = "[package.metadata.njin]\nexclude = ['assets/*.txt']";
    home.write(&[("rocks/Cargo.toml", &format!("{manifest}\n{exclude}"))]);
    home.fails("ship", "there is no `assets/*.txt` to exclude");

    home.write(&[
        ("rocks/Cargo.toml", "[workspace]\nmembers = ['game']"),
        ("rocks/game/Cargo.toml", "[package]\nname = 'game'"),
        ("rocks/game/src/main.rs", "fn main() {}"),
    ]);
    home.fails("ship", "is outside the game's package");
}

/// Counts its starts in its place, and stays until it is killed.
const WATCHED: &str = r#"
fn main() {
    let place = std::path::PathBuf::from(std::env::var_os("NJIN_LIVE").unwrap());
    std::fs::create_dir_all(&place).unwrap();
    let start = place.read_dir().unwrap().count();
    std::fs::write(place.join(start.to_string()), "").unwrap();
    eprintln!("NAME, start {start}");
    ENDING;
}
"#;

#[test]
fn watch_restarts_a_changed_game_in_its_place_and_outlasts_its_failures() {
    let home = Home::new();
    let edit = |name, ending| {
        let code = WATCHED.replace("NAME", name).replace("ENDING", ending);
        home.write(&[("rocks/src/main.rs", &code)]);
    };
    let stay = "std::thread::sleep(std::time::Duration::from_secs(120))";
    edit("one", stay);
    let mut tool = home.tool("watch");
    let mut tool = (tool.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()).unwrap();
    let (said, (sender, lines)) = (tool.stderr.take().unwrap(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut said = BufReader::new(said).lines().map_while(Result::ok);
        said.try_for_each(|line| sender.send(line))
    });
    let expect = |wanted: &str| loop {
        let line = lines.recv_timeout(Duration::from_secs(90)).expect(wanted);
        if line.contains(wanted) {
            break;
        }
        assert!(!line.contains(", start") || line.contains('|'), "{line}");
    };

    expect("one, start 0");
    home.fails("watch", "watched already");
    home.write(&[("rocks/assets/hero.txt", "a new hero")]);
    edit("broken", "oops");
    expect("does not build");
    edit("two", "panic!()");
    expect("two, start 1");
    expect("the game has failed");
    writeln!(tool.stdin.as_ref().unwrap()).unwrap();
    expect("two, start 0");
    expect("the game has failed");
    edit("three", "()");
    expect("three, start 1");
    assert!(tool.wait().unwrap().success());
}
