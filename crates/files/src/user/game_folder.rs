//! Chooses a game's user folder.
//!
//! A folder is named by the words of the game's id, which other ids can have too. One id owns the
//! folder, and the others add a hash to the name. A folder with no owner is from a release in which
//! such games shared it.

mod names;

use crate::atomic::{TEMP_PREFIX, temp_file_with};
use crate::retry::while_in_use;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Holds the id of the game that a folder belongs to.
const OWNER: &str = ".njin-id";
/// Marks a folder that has had an owner from the start, so that no other game has files in it.
const NEVER_SHARED: &str = ".njin-never-shared";

/// The folder in `games` for `id`, with any files that an earlier release kept for it.
pub(crate) fn choose(games: &Path, id: &str) -> PathBuf {
    let plain = games.join(names::folder_name(id));
    let own = games.join(names::hashed_folder_name(id));
    if own.exists() {
        return own;
    }
    if is_only_words(id) && claim(&plain, id) {
        return plain;
    }
    // Nothing tells which game wrote which file, so each gets them all.
    if plain.is_dir()
        && !plain.join(NEVER_SHARED).exists()
        && let Err(error) = copy_whole(&plain, games, &own)
        && !own.exists()
    {
        let (from, to) = (plain.display(), own.display());
        tracing::warn!("cannot copy {from} to {to}, so this run uses the first: {error}");
        return plain;
    }
    own
}

/// A folder's name drops symbols, so an id with symbols is likely to have shared its folder. Such an id
/// does not claim the folder, which leaves the files unchanged for the other game.
fn is_only_words(id: &str) -> bool {
    id.chars()
        .all(|c| c.is_alphanumeric() || " -_.,:'’!?".contains(c))
}

/// Makes `id` the owner of a folder that has none, and returns whether it may use the folder.
fn claim(folder: &Path, id: &str) -> bool {
    let owner = folder.join(OWNER);
    let mark = || -> io::Result<()> {
        if !folder.exists() {
            fs::create_dir_all(folder)?;
            File::create(folder.join(NEVER_SHARED))?;
        }
        while_in_use(|| {
            temp_file_with(folder, id.as_bytes(), None)?.persist_noclobber(&owner)?;
            Ok(())
        })
    };
    if !owner.exists() {
        // The player's files must be found even on a disk that is full or cannot be written.
        _ = mark();
    }
    !fs::read(&owner).is_ok_and(|owner| owner != id.as_bytes())
}

/// Copies a folder so that a crash leaves the whole copy or none.
fn copy_whole(from: &Path, games: &Path, to: &Path) -> io::Result<()> {
    let temp = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .tempdir_in(games)?;
    let copy = temp.path().join("copy");
    copy_folder(from, &copy)?;
    while_in_use(|| fs::rename(&copy, to))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else if from.is_file() && !name.as_encoded_bytes().starts_with(b".njin-") {
            let (mut old, mut new) = (File::open(from)?, File::create_new(to)?);
            io::copy(&mut old, &mut new)?;
            new.set_modified(old.metadata()?.modified()?)?;
            new.sync_all()?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{UserFiles, case::fold, write_atomic};
    use std::collections::BTreeSet;
    use tempfile::TempDir;

    fn open(games: &TempDir, id: &str) -> UserFiles {
        UserFiles::in_folder(choose(games.path(), id))
    }

    #[test]
    fn games_with_different_ids_never_see_each_others_files() {
        let long = ["1", "2"].map(|end| "𠀀".repeat(70) + end);
        let ids = [
            "C++ Quest",
            "C Quest",
            "C# Quest",
            "c quest",
            "c-quest",
            "ป่า",
            "ป้า",
            "caf\u{e9}",
            "cafe\u{301}",
            "cafe",
            "???",
            "game",
            "",
            &long[0],
            &long[1],
        ];
        let (games, mut folders) = (TempDir::new().unwrap(), BTreeSet::new());
        for id in ids {
            let files = open(&games, id);
            assert!(files.list("").unwrap().is_empty(), "{id}");
            files.write("save", id).unwrap();
            assert!(folders.insert(fold(files.folder().unwrap().to_str().unwrap())));
        }
        for id in ids.iter().rev() {
            let save = open(&games, id).read("save").unwrap();
            assert_eq!(save.unwrap(), id.as_bytes());
        }
    }

    #[test]
    fn a_game_named_in_plain_words_keeps_its_released_folder() {
        let games = TempDir::new().unwrap();
        for (id, name) in [("Rocks 2: Đá!", "rocks-2-đá"), ("my-game", "my-game")] {
            write_atomic(games.path().join(name).join("save"), "old").unwrap();
            for _ in 0..2 {
                assert_eq!(choose(games.path(), id), games.path().join(name));
            }
        }
    }

    #[test]
    fn games_that_shared_a_folder_each_find_its_files_and_then_part() {
        for (old, ids) in [
            ("c-quest", ["C++ Quest", "C# Quest"]),
            ("ป-า", ["ป่า", "ป้า"]),
        ] {
            let games = TempDir::new().unwrap();
            let released = UserFiles::in_folder(games.path().join(old));
            let names = ["saves/first.json", "settings.toml"];
            for name in names {
                released.write(name, "old").unwrap();
            }
            for id in ids {
                let files = open(&games, id);
                assert_eq!(files.list("").unwrap(), names);
                assert_eq!(files.read(names[0]).unwrap().unwrap(), b"old");
                files.write(names[0], id).unwrap();
                files.remove(names[1]).unwrap();
            }
            for id in ids {
                let files = open(&games, id);
                assert_eq!(files.list("").unwrap(), names[..1]);
                assert_eq!(files.read(names[0]).unwrap().unwrap(), id.as_bytes());
            }
            assert_eq!(released.list("").unwrap(), names);
        }
    }

    #[test]
    fn a_game_whose_shared_folder_has_been_claimed_gets_a_copy() {
        let games = TempDir::new().unwrap();
        write_atomic(games.path().join("quest/save"), "old").unwrap();
        let (first, second) = (open(&games, "Quest"), open(&games, "QUEST"));
        first.write("save", "new").unwrap();
        assert_eq!(second.read("save").unwrap().unwrap(), b"old");
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_that_cannot_be_copied_is_used_as_it_is() {
        let games = TempDir::new().unwrap();
        write_atomic(games.path().join("c-quest/save"), "old").unwrap();
        let own = games.path().join(names::hashed_folder_name("C# Quest"));
        std::os::unix::fs::symlink("nowhere", own).unwrap();
        let save = open(&games, "C# Quest").read("save").unwrap();
        assert_eq!(save.unwrap(), b"old");
    }
}
