use njin_files::{FileError, UserFiles};
use tempfile::TempDir;

fn on_disk_and_in_memory(test: impl Fn(UserFiles)) {
    let root = TempDir::new().unwrap();
    test(UserFiles::in_folder(root.path().join("trò chơi")));
    test(UserFiles::in_memory());
}

#[test]
fn files_are_written_listed_in_order_read_and_removed() {
    on_disk_and_in_memory(|files| {
        assert_eq!(files.read("saves/b").unwrap(), None);
        assert!(files.list("saves").unwrap().is_empty());
        for name in ["saves/ô 1", "saves/b", "saves/old/a", "saves2"] {
            files.clone().write(name, name).unwrap();
        }
        assert_eq!(
            files.list("saves").unwrap(),
            ["saves/b", "saves/old/a", "saves/ô 1"]
        );
        assert_eq!(
            files.read("saves/ô 1").unwrap().unwrap(),
            "saves/ô 1".as_bytes()
        );
        for _ in 0..2 {
            files.remove("saves/b").unwrap();
        }
        assert_eq!(
            files.list("").unwrap(),
            ["saves/old/a", "saves/ô 1", "saves2"]
        );
    });
}

#[test]
fn a_name_that_leaves_the_folder_or_that_some_desktop_refuses_is_an_error() {
    on_disk_and_in_memory(|files| {
        let long = "a".repeat(256);
        for name in [
            "", "../up", "a//b", r"a\b", "c:a", ".hidden", "a.", "Nul.toml", "a\0", &long,
        ] {
            let outcomes = [
                files.write(name, "x"),
                files.read(name).map(drop),
                files.remove(name),
            ];
            for outcome in outcomes {
                assert!(matches!(outcome, Err(FileError::BadName { .. })), "{name}");
            }
        }
        assert!(files.list("..").is_err());
        assert!(files.list("").unwrap().is_empty());
    });
}

#[test]
fn writers_at_the_same_time_do_not_clear_away_each_others_work() {
    let root = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let files = UserFiles::in_folder(root.path());
            scope.spawn(move || {
                for _ in 0..25 {
                    files.write("slot", [writer; 4096]).unwrap();
                    let found = files.read("slot").unwrap().unwrap();
                    assert_eq!(found, [found[0]; 4096]);
                }
            });
        }
    });
}
