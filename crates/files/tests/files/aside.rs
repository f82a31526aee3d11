use njin_files::{AssetSource, FileError, Storage, UserFiles};
use std::{fs, path::Path};
use tempfile::TempDir;

/// Passes every call on, as a recorder does.
#[derive(Debug)]
struct Through(UserFiles);

impl Storage for Through {
    fn folder(&self) -> Option<&Path> {
        self.0.folder()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        self.0.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.0.write(name, bytes)
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        self.0.remove(name)
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        self.0.list(prefix)
    }
}

fn on_disk(test: impl Fn(UserFiles)) {
    let root = TempDir::new().unwrap();
    test(UserFiles::in_folder(root.path().join("plain")));
    let wrapped = Through(UserFiles::in_folder(root.path().join("wrapped")));
    test(UserFiles::with_storage(wrapped));
}

fn everywhere(test: impl Fn(UserFiles)) {
    on_disk(&test);
    test(UserFiles::in_memory());
    test(UserFiles::with_storage(Through(UserFiles::in_memory())));
}

#[test]
fn a_file_that_is_set_aside_never_replaces_an_earlier_one() {
    everywhere(|files| {
        let names = ["a/b.damaged", "a/b.damaged-2", "a/b.damaged-3"];
        for name in names {
            files.write("a/b", name).unwrap();
            assert_eq!(files.set_aside("a/b").unwrap(), name);
        }
        assert_eq!(files.list("").unwrap(), names);
        for name in names {
            assert_eq!(files.read(name).unwrap().unwrap(), name.as_bytes());
        }
    });
}

#[test]
fn setting_aside_a_missing_file_is_an_error() {
    everywhere(|files| {
        let outcome = files.set_aside("slot");
        assert!(matches!(outcome, Err(FileError::NotFound { .. })));
        assert!(files.list("").unwrap().is_empty());
    });
}

#[test]
fn a_file_with_the_longest_name_can_be_set_aside() {
    everywhere(|files| {
        let name = format!("saves/{}", "語".repeat(85));
        files.write(&name, "kept").unwrap();
        let aside = files.set_aside(&name).unwrap();
        assert_eq!(files.read(&aside).unwrap().unwrap(), b"kept");
    });
}

#[test]
fn a_file_over_the_size_limit_and_a_folder_in_a_files_place_are_set_aside() {
    on_disk(|files| {
        let (root, size) = (files.folder().unwrap(), AssetSource::DEFAULT_SIZE_LIMIT + 1);
        fs::create_dir_all(root.join("folder/inner")).unwrap();
        let large = fs::File::create(root.join("large")).unwrap();
        large.set_len(size).unwrap();
        drop(large);
        for name in ["large", "folder"] {
            files.read(name).unwrap_err();
            assert_eq!(files.set_aside(name).unwrap(), format!("{name}.damaged"));
            files.write(name, "new").unwrap();
        }
        assert_eq!(root.join("large.damaged").metadata().unwrap().len(), size);
        assert!(root.join("folder.damaged/inner").is_dir());
    });
}
