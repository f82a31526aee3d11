//! The files of a new game.

use super::built_in::{PLATFORMER, TOPDOWN, TOWN};
use super::origin::Origin;
use crate::text::{fill, slug};
use anyhow::Result;
use std::collections::BTreeMap;

/// A new game starts from the versions that njin is tested with. Cargo drops those it does not use.
pub(super) const LOCK: &str = include_str!("../../../../Cargo.lock");
const MANIFEST: &str = include_str!("../../templates/manifest.toml");
const CLIPPY: &str = include_str!("../../../../clippy.toml");
const README: &str = include_str!("../../templates/README.md");
const ICON: &[u8] = include_bytes!("../../templates/icon.png");
const ROUND_TRIP: &[u8] = include_bytes!("../../../../examples/round_trip.rs");
const BLANK: &[(&str, &[u8])] = &[
    ("main.rs", include_bytes!("../../templates/blank/main.rs")),
    (
        "njin.toml",
        include_bytes!("../../templates/blank/njin.toml"),
    ),
    ("assets/player.png", ICON),
];

/// What changes in the code of the example `{{sample}}` when it gets a package of its own.
const EDITS: &[(&str, &str)] = &[
    (
        "#[cfg(test)]\n#[path = \"../released/{{sample}}.rs\"]\nmod released;\n",
        "",
    ),
    ("#[path = \"../round_trip.rs\"]\n", ""),
    (
        "Config::load(\"{{sample}}/njin.toml\")",
        "Config::from_toml(include_str!(\"../njin.toml\"))",
    ),
    ("\"/{{sample}}/playthrough", "\"/playthrough"),
    (".join(\"{{sample}}\")", ".join(\"src\")"),
    (" --example {{sample}}", ""),
    ("examples/{{sample}}/", ""),
    ("usage: {{sample}}", "usage: {{name}}"),
];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Template {
    /// A sprite that moves
    Blank,
    /// Ember Trail: three Tiled levels, with menus, saves and a bot that plays it
    Platformer,
    /// Gravebell: an LDtk world, with upgrades and thousands of enemies
    Topdown,
    /// Lantern Night: a village with dialogue, cutscenes, a card battle and two languages
    Town,
}

impl Template {
    /// The bytes of each file, by its path.
    pub(super) fn files(self, name: &str, njin: &Origin) -> Result<BTreeMap<String, Vec<u8>>> {
        let (sample, sources) = match self {
            Self::Blank => ("blank", BLANK),
            Self::Platformer => ("platformer", PLATFORMER),
            Self::Topdown => ("topdown", TOPDOWN),
            Self::Town => ("town", TOWN),
        };
        let features = match self {
            Self::Blank => r#""fx", "ui""#,
            Self::Platformer | Self::Topdown => r#""fx", "level", "light", "physics", "ui""#,
            Self::Town => r#""level", "physics", "screen-reader", "story", "ui""#,
        };
        let more = match self {
            Self::Blank => "",
            _ => "\n[dev-dependencies]\ntempfile = \"3\"\n",
        };
        let (title, njin) = (title(name), njin.to_toml());
        let values = [
            ("name", name),
            ("title", &title),
            ("sample", sample),
            ("njin", &njin),
            ("features", features),
            ("dev-dependencies", more),
            ("rust-version", env!("CARGO_PKG_RUST_VERSION")),
        ];

        let mut files = BTreeMap::<String, Vec<u8>>::from([
            ("Cargo.toml".into(), fill(MANIFEST, &values).into()),
            ("Cargo.lock".into(), LOCK.into()),
            ("clippy.toml".into(), CLIPPY.into()),
            ("README.md".into(), fill(README, &values).into()),
            (".gitignore".into(), "/target\n/dist\n".into()),
        ]);
        let shared = matches!(self, Self::Platformer | Self::Topdown)
            .then_some(("round_trip.rs", ROUND_TRIP));
        for (path, bytes) in sources.iter().copied().chain(shared) {
            if path.ends_with(".rs") {
                // Git on Windows may have changed the line endings.
                let mut code = std::str::from_utf8(bytes)?.replace("\r\n", "\n");
                for (old, new) in EDITS {
                    code = code.replace(&fill(old, &values), &fill(new, &values));
                }
                files.insert(format!("src/{path}"), code.into());
            } else if path == "njin.toml" {
                let mut project = std::str::from_utf8(bytes)?.to_owned();
                if !project.parse::<toml::Table>()?.contains_key("icon") {
                    project.insert_str(0, "icon = \"icon.png\"\n");
                    files.insert("assets/icon.png".into(), ICON.into());
                }
                let project = renamed(&project, &title, &slug(name));
                files.insert(path.into(), project.into());
            } else {
                files.insert(path.into(), bytes.into());
            }
        }
        Ok(files)
    }
}

/// `space-rocks` becomes `Space Rocks`.
fn title(name: &str) -> String {
    let words = (name.split(['-', '_']).filter(|word| !word.is_empty()))
        .map(|word| word[..1].to_uppercase() + &word[1..]);
    words.collect::<Vec<_>>().join(" ")
}

/// A project file with the new game's title and id, so that it has saves of its own.
fn renamed(project: &str, title: &str, id: &str) -> String {
    let mut text = format!(
        "title = \"{title}\"\nid = \"{id}\" # names the players' saves, so keep it once you ship\n"
    );
    for line in project.lines() {
        if !matches!(line.split('=').next().map(str::trim), Some("title" | "id")) {
            text.extend([line, "\n"]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::ValueEnum;

    fn each_template(check: impl Fn(&BTreeMap<String, Vec<u8>>)) {
        for template in Template::value_variants() {
            let njin = Origin::Path("C:\\my \"njin\"".into());
            check(&template.files("space_rocks", &njin).unwrap());
        }
    }

    fn table(bytes: &[u8]) -> toml::Table {
        std::str::from_utf8(bytes).unwrap().parse().unwrap()
    }

    #[test]
    fn the_game_has_its_own_name_and_an_icon() {
        each_template(|files| {
            let project = table(&files["njin.toml"]);
            assert_eq!(project["title"].as_str(), Some("Space Rocks"));
            assert_eq!(project["id"].as_str(), Some("space-rocks"));
            let icon = format!("assets/{}", project["icon"].as_str().unwrap());
            crate::icon::Icon::decode(&files[&icon]).unwrap();
            let manifest = table(&files["Cargo.toml"]);
            let njin = &manifest["dependencies"]["njin"];
            assert_eq!(njin["path"].as_str(), Some("C:\\my \"njin\""));
        });
    }

    /// If this fails after a change to a sample game, bring `EDITS` up to date.
    #[test]
    fn no_code_still_looks_for_the_examples_folder() {
        each_template(|files| {
            for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".rs")) {
                let code = std::str::from_utf8(bytes).unwrap();
                for trace in [
                    "#[path",
                    "--example",
                    "examples/",
                    "platformer/",
                    "topdown/",
                    "town/",
                ] {
                    assert!(!code.contains(trace), "{path} has {trace}");
                }
            }
            let main = std::str::from_utf8(&files["src/main.rs"]).unwrap();
            assert!(main.contains("Config::from_toml(include_str!(\"../njin.toml\"))"));
            for module in (main.lines()).filter_map(|it| it.strip_prefix("mod ")?.strip_suffix(';'))
            {
                assert!(files.contains_key(&format!("src/{module}.rs")), "{module}");
            }
        });
    }
}
