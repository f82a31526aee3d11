//! Lists the files that a game reads as it runs.

use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Each file's place on disk, by its path from the package's root, which uses `/`.
pub(crate) type Files = BTreeMap<String, PathBuf>;

/// Joins `path` to `folder`, and resolves `.` and `..`. The result must lie inside the package.
pub(crate) fn inside(folder: &str, path: &str) -> Result<String> {
    const ADVICE: &str = "Move it into the package, or link to it from there";
    ensure!(
        !path.starts_with(['/', '\\']) && path.get(1..2) != Some(":"),
        "`{path}` is an absolute path, which players will not have. {ADVICE}"
    );
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => ensure!(
                parts.pop().is_some(),
                "`{path}` is outside the package, where a shipped game cannot reach. {ADVICE}"
            ),
            name => parts.push(name),
        }
    }
    ensure!(
        !parts.is_empty(),
        "`{path}` is the whole package, with its source. Name a folder in it"
    );
    Ok(parts.join("/"))
}

pub(crate) fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && has_hidden_name(entry.path())
}

/// The files in and under `wanted`, less hidden ones. It follows links, as the game does.
pub(crate) fn list(root: &Path, wanted: &[String], excluded: &[String]) -> Result<Files> {
    let excluded: Vec<_> = excluded.iter().map(|path| root.join(path)).collect();
    let is_kept = |entry: &DirEntry| {
        !is_hidden(entry) && !excluded.iter().any(|path| entry.path().starts_with(path))
    };
    let mut files = Files::new();
    for path in wanted {
        let walk = WalkDir::new(root.join(path)).follow_links(true);
        for entry in walk.into_iter().filter_entry(is_kept) {
            let entry = match entry {
                Ok(entry) => entry,
                // The walk fails on a broken link before it asks. Emacs locks a file with one.
                Err(error) if error.depth() > 0 && error.path().is_some_and(has_hidden_name) => {
                    continue;
                }
                Err(error) => anyhow::bail!("cannot pack `{path}`: {error}"),
            };
            if entry.file_type().is_file() {
                let name = portable_name(entry.path().strip_prefix(root)?).with_context(|| {
                    let path = entry.path().display();
                    format!("cannot pack {path}: its name must be Unicode, with no backslash")
                })?;
                files.insert(name, entry.into_path());
            }
        }
    }
    Ok(files)
}

fn has_hidden_name(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn portable_name(path: &Path) -> Option<String> {
    let parts = (path.iter()).map(|part| part.to_str().filter(|part| !part.contains('\\')));
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// What the package's sources pass to `Config::assets` or `Config::load`, and `files` lacks.
pub(crate) fn named_in_code_only(
    root: &Path,
    sources: &[PathBuf],
    files: &Files,
) -> BTreeSet<String> {
    let is_packed = |path: &str| files.keys().any(|name| Path::new(name).starts_with(path));
    let mut missing = BTreeSet::new();
    for source in sources.iter().filter(|source| source.starts_with(root)) {
        let code = std::fs::read_to_string(source).unwrap_or_default();
        for call in [".assets(", "Config::load("] {
            let paths = (code.split(call).skip(1))
                .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next())
                .filter_map(|path| inside("", path).ok());
            missing.extend(paths.filter(|path| root.join(path).exists() && !is_packed(path)));
        }
    }
    missing
}

/// The files that are really outside `workspace`, and where.
pub(crate) fn linked_from_outside<'a>(
    workspace: &Path,
    files: &'a Files,
) -> Vec<(&'a String, PathBuf)> {
    let workspace = workspace.canonicalize().unwrap_or_default();
    (files.iter())
        .filter_map(|(name, path)| Some((name, path.canonicalize().ok()?)))
        .filter(|(_, real)| !real.starts_with(&workspace))
        .collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A temporary folder with these files and texts.
    pub(crate) fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        folder
    }

    fn assets(root: &Path, excluded: &[String]) -> Result<Vec<String>> {
        let files = list(root, &["assets".into()], excluded)?;
        Ok(files.into_keys().collect())
    }

    #[test]
    fn a_path_may_wander_but_not_leave_the_package() {
        assert_eq!(inside("pong/", "..\\art/./final/").unwrap(), "art/final");
        for (path, cause) in [
            ("../../x", "outside"),
            ("/x", "absolute"),
            ("C:\\x", "absolute"),
            ("..", "whole package"),
        ] {
            let error = inside("pong/", path).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn hidden_and_excluded_files_stay_behind() {
        let root = folder_with(&[
            ("assets/art/hero.png", ""),
            ("assets/.DS_Store", ""),
            ("assets/.git/config", ""),
            ("assets/raw/hero.psd", ""),
            ("assets/raw.txt", ""),
        ]);
        let names = assets(root.path(), &["assets/raw".into()]).unwrap();
        assert_eq!(names, ["assets/art/hero.png", "assets/raw.txt"]);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_a_loop_or_a_broken_one_is_an_error() {
        use std::os::unix::fs::symlink;
        let (root, art) = (
            folder_with(&[("assets/a", "")]),
            folder_with(&[("hero.png", "")]),
        );
        let root = root.path();
        symlink(art.path(), root.join("assets/art")).unwrap();
        symlink("nowhere", root.join("assets/.#lock")).unwrap();
        let files = list(root, &["assets".into()], &[]).unwrap();
        assert!(files.keys().eq(["assets/a", "assets/art/hero.png"]));
        let outside = linked_from_outside(root, &files);
        assert!(outside.iter().map(|it| it.0).eq(["assets/art/hero.png"]));

        for target in [".", "nowhere"] {
            symlink(target, root.join("assets/bad")).unwrap();
            let error = assets(root, &[]).unwrap_err().to_string();
            assert!(error.contains("assets/bad"), "{error}");
            std::fs::remove_file(root.join("assets/bad")).unwrap();
        }
    }

    #[test]
    fn a_folder_that_only_the_code_names_is_noticed() {
        let code = r#"a.assets("data"); b.assets("assets/x"); c.assets("gone"); d.assets(name)"#;
        let root = folder_with(&[("main.rs", code), ("data/a", ""), ("assets/x/a", "")]);
        let root = root.path();
        let files = list(root, &["assets".into()], &[]).unwrap();
        let missing = named_in_code_only(root, &[root.join("main.rs")], &files);
        assert!(missing.iter().eq(["data"]));
    }
}
