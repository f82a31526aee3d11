use njin_files::{AssetSource, FileError, UserFiles, embed_assets, write_atomic};
use std::{fs, path::Path};
use tempfile::TempDir;

#[track_caller]
fn assert_names<T>(outcome: Result<T, FileError>, real: &str) {
    let message = outcome
        .map(drop)
        .unwrap_err()
        .to_string()
        .replace('\\', "/");
    assert!(
        message.contains("letter case") && message.ends_with(real),
        "{message}"
    );
}

#[test]
fn a_path_in_the_wrong_case_is_an_error_that_names_the_real_file_on_disk_and_embedded() {
    let embedded = embed_assets!("$CARGO_MANIFEST_DIR/tests/embedded");
    for source in [
        AssetSource::new("tests/embedded"),
        AssetSource::embedded(embedded),
    ] {
        for (asked, real) in [
            ("Song.txt", "song.txt"),
            ("LEVELS/one.txt", "levels/one.txt"),
            (r"levels\Cave\deep end.TXT", "levels/cave/deep end.txt"),
        ] {
            assert_names(source.read(asked), real);
            assert_names(source.read_text(asked), real);
            assert_names(source.open(asked), real);
            assert_names(source.locate(asked), real);
            assert!(!source.exists(asked) && source.exists(real));
        }
        assert!(source.list("Levels").is_empty() && source.list_shallow("Levels").is_empty());
        let absent = source.read("Levels/two.txt");
        assert!(matches!(absent, Err(FileError::NotFound { .. })));
    }
}

#[test]
fn case_counts_in_the_asset_folder_above_it_and_in_the_name_of_an_absolute_path() {
    let song = "tests/embedded/song.txt";
    assert_names(AssetSource::new("tests/Embedded").read("song.txt"), song);
    let levels = AssetSource::new("tests/embedded/levels");
    assert_names(levels.read("../Song.txt"), "song.txt");
    let absolute = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/embedded/SONG.txt");
    assert_names(levels.read(absolute), song);
}

#[test]
fn a_file_that_is_renamed_is_found_by_its_new_name_at_once() {
    let folder = TempDir::new().unwrap();
    let source = AssetSource::new(folder.path());
    let names = ["đường.png", "Đường.png"];
    write_atomic(folder.path().join(names[0]), "").unwrap();
    for round in 0..6 {
        let (real, other) = (names[round % 2], names[1 - round % 2]);
        assert!(source.exists(real));
        assert_names(source.read(other), real);
        fs::rename(folder.path().join(real), folder.path().join(other)).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case_both_open() {
    let folder = TempDir::new().unwrap();
    let (source, files) = (
        AssetSource::new(folder.path()),
        UserFiles::in_folder(folder.path()),
    );
    for name in ["Bob", "bob"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    for name in ["Bob", "bob"] {
        assert_eq!(source.read_text(name).unwrap(), name);
        assert_eq!(files.read(name).unwrap().unwrap(), name.as_bytes());
        files.write(name, "new").unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_folder_is_listed_once_however_many_of_its_files_are_looked_for() {
    let folder = TempDir::new().unwrap();
    let source = AssetSource::new(folder.path());
    let mut costs = Vec::new();
    for count in [10, 1000] {
        for number in 0..count {
            fs::write(folder.path().join(format!("t{number}")), "").unwrap();
        }
        // A folder that has only just changed is listed each time.
        let earlier = std::time::UNIX_EPOCH + std::time::Duration::from_secs(count);
        let handle = fs::File::open(folder.path()).unwrap();
        handle.set_modified(earlier).unwrap();
        assert!(source.exists(format!("t{}", count - 1)) && !source.exists("T1"));
        let cost = allocation_counter::measure(|| {
            assert!(source.exists("t1") && !source.exists("T1") && !source.exists("absent"));
        });
        costs.push(cost.count_total);
    }
    assert_eq!(costs[0], costs[1]);
}

#[test]
fn a_user_file_is_never_read_replaced_or_removed_by_a_name_in_another_case() {
    let folder = TempDir::new().unwrap();
    for files in [UserFiles::in_folder(folder.path()), UserFiles::in_memory()] {
        files.write("players/Bob", "kept").unwrap();
        for name in ["players/bob", "Players/Bob"] {
            assert_names(files.read(name), "players/Bob");
            assert_names(files.write(name, "other"), "players/Bob");
            assert_names(files.remove(name), "players/Bob");
            assert_names(files.set_aside(name), "players/Bob");
        }
        assert_names(files.write("Players/Ann", ""), "players/Ann");
        assert_names(files.list("Players"), "players");
        assert_eq!(files.list("").unwrap(), ["players/Bob"]);
        assert_eq!(files.read("players/Bob").unwrap().unwrap(), b"kept");

        files.set_aside("players/Bob").unwrap();
        files.write("players/bob", "other").unwrap();
        assert_eq!(
            files.set_aside("players/bob").unwrap(),
            "players/bob.damaged-2"
        );
    }
}
