use njin_files::{FileError, write_atomic};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn names_in(folder: &Path) -> Vec<std::ffi::OsString> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect()
}

#[test]
fn writing_creates_folders_replaces_the_contents_and_leaves_nothing_else() {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("my game/saves");
    for contents in ["a long first save", "short"] {
        write_atomic(folder.join("slot"), contents).unwrap();
        assert_eq!(fs::read_to_string(folder.join("slot")).unwrap(), contents);
    }
    assert_eq!(names_in(&folder), ["slot"]);
}

#[test]
fn a_failed_write_names_the_file_and_changes_nothing() {
    let root = TempDir::new().unwrap();
    let occupied = root.path().join("slot");
    write_atomic(occupied.join("kept"), "kept").unwrap();

    let error = write_atomic(&occupied, "new").unwrap_err();
    let FileError::Write { cause, .. } = &error else {
        panic!("{error}")
    };
    assert_eq!(
        error.to_string(),
        format!("cannot write {}: {cause}", occupied.display())
    );
    assert_eq!(names_in(root.path()), ["slot"]);
    assert_eq!(names_in(&occupied), ["kept"]);
}

#[test]
fn an_empty_path_is_an_error() {
    assert!(matches!(
        write_atomic("", "save"),
        Err(FileError::Write { .. })
    ));
}

#[cfg(unix)]
#[test]
fn the_old_file_is_never_written_to() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("slot");
    write_atomic(&path, "old").unwrap();
    let old = fs::File::open(&path).unwrap();
    write_atomic(&path, "new").unwrap();
    assert_eq!(std::io::read_to_string(old).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn a_new_file_gets_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let root = TempDir::new().unwrap();
    let (ordinary, save) = (root.path().join("ordinary"), root.path().join("save"));

    fs::write(&ordinary, "").unwrap();
    write_atomic(&save, "first").unwrap();
    assert_eq!(mode(&save), mode(&ordinary));

    fs::set_permissions(&save, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomic(&save, "second").unwrap();
    assert_eq!(mode(&save), 0o640);
}

#[cfg(windows)]
#[test]
fn a_write_a_rename_and_a_delete_wait_for_a_program_that_has_the_file_open() {
    use std::os::windows::fs::OpenOptionsExt;
    let root = TempDir::new().unwrap();
    let files = njin_files::UserFiles::in_folder(root.path());
    let actions: [&dyn Fn() -> Result<(), FileError>; 3] = [
        &|| files.write("slot", "new"),
        &|| files.set_aside("slot").map(drop),
        &|| files.remove("slot"),
    ];
    for action in actions {
        files.write("slot", "old").unwrap();
        let path = root.path().join("slot");
        let scanner = fs::File::options().read(true).share_mode(1).open(&path);
        assert!(fs::remove_file(&path).is_err());
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            drop(scanner);
        });
        action().unwrap();
        assert_ne!(files.read("slot").unwrap(), Some("old".into()));
    }
}
