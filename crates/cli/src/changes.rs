//! Notices changes by polling, which works alike on every system, through links and in containers.

use crate::files::is_hidden;
use crate::game::Game;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

const INTERVAL: Duration = Duration::from_millis(250);
const SETTLING: Duration = Duration::from_millis(60);

/// When a file was written, and its length. `None` if it is not there.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[derive(PartialEq)]
struct Snapshot {
    stamps: BTreeMap<PathBuf, Stamp>,
    /// Why the game's files cannot be listed. Mending that is a change too.
    error: Option<String>,
}

pub(crate) struct Watch {
    /// What the compiler read, which takes in the files of `include_bytes!`.
    sources: BTreeSet<PathBuf>,
    /// Taken before a build, so that a change during it starts another.
    seen: Snapshot,
}

impl Watch {
    pub(crate) fn new(game: &Game) -> Self {
        let sources = BTreeSet::new();
        let seen = snapshot(game, &sources);
        Self { sources, seen }
    }

    pub(crate) fn add_sources(&mut self, sources: &[PathBuf]) {
        for source in sources {
            self.sources.insert(source.clone());
            (self.seen.stamps.entry(source.clone())).or_insert_with(|| stamp(source));
        }
    }

    pub(crate) fn wait(&mut self, game: &Game) {
        while !self.has_changed(game) {
            std::thread::sleep(INTERVAL);
        }
    }

    /// After a change, it waits for the files to stay still, as an editor saves in steps.
    pub(crate) fn has_changed(&mut self, game: &Game) -> bool {
        let mut changed = false;
        while self.poll(game) {
            changed = true;
            std::thread::sleep(SETTLING);
        }
        changed
    }

    fn poll(&mut self, game: &Game) -> bool {
        let before = std::mem::replace(&mut self.seen, snapshot(game, &self.sources));
        before != self.seen
    }
}

fn snapshot(game: &Game, sources: &BTreeSet<PathBuf>) -> Snapshot {
    let metadata = &game.metadata;
    let mut paths = sources.clone();
    paths.insert(metadata.workspace_root.join("Cargo.toml"));
    paths.insert(metadata.workspace_root.join("Cargo.lock"));
    // A build that fails lists no sources, so this takes all the code that it could have read.
    let may_hold_code = |entry: &DirEntry| {
        let is_output = entry.file_name() == "target" || entry.path() == metadata.target_directory;
        !is_hidden(entry) && !is_output
    };
    for package in metadata.packages.iter().filter(|it| it.source.is_none()) {
        let walk = WalkDir::new(package.root()).into_iter();
        let all = walk.filter_entry(may_hold_code).flatten();
        paths.extend(all.map(DirEntry::into_path).filter(|path| {
            (path.extension()).is_some_and(|extension| extension == "rs" || extension == "toml")
        }));
    }
    let error = match game.contents() {
        Ok(contents) => {
            paths.extend(contents.files.into_values());
            None
        }
        Err(error) => Some(format!("{error:#}")),
    };
    let stamps = paths.into_iter().map(|path| (path.clone(), stamp(&path)));
    let stamps = stamps.collect();
    Snapshot { stamps, error }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::tests::folder_with;
    use serde_json::{from_value, json};

    #[test]
    fn code_and_assets_are_watched_but_not_output() {
        let folder = folder_with(&[
            ("src/main.rs", ""),
            ("assets/a.png", ""),
            ("target/made.rs", ""),
            ("built-in.txt", ""),
        ]);
        let root = folder.path();
        let package = json!({"manifest_path": root.join("Cargo.toml")});
        let target = json!({"name": "a", "kind": ["bin"], "src_path": root.join("src/main.rs")});
        let metadata = json!({
            "packages": [package], "workspace_members": [], "workspace_default_members": [],
            "workspace_root": root, "target_directory": root.join("target"),
        });
        let game = Game {
            metadata: from_value(metadata).unwrap(),
            package: from_value(package).unwrap(),
            target: from_value(target).unwrap(),
        };
        let mut watch = Watch::new(&game);
        watch.add_sources(&[root.join("built-in.txt")]);
        for (name, noticed) in [
            ("target/made.rs", false),
            ("log.txt", false),
            ("src/main.rs", true),
            ("src/new.rs", true),
            ("built-in.txt", true),
            ("assets/a.png", true),
            ("assets/new.png", true),
            ("njin.toml", true),
        ] {
            std::fs::write(root.join(name), "# more").unwrap();
            assert_eq!(watch.poll(&game), noticed, "{name}");
        }
        std::fs::remove_file(root.join("assets/a.png")).unwrap();
        assert!(watch.poll(&game) && !watch.poll(&game));
    }
}
