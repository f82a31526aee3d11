//! Collects the licence notices of the crates in a build.

use crate::game::Game;
use crate::metadata::Package;
use crate::report;
use spdx::{Expression, LicenseId, ParseMode};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub(super) const FILE: &str = "LICENSES.txt";

/// Of a choice of licences, the one to take. Apache's needs no copyright line to be complete.
const PREFERRED: [&str; 6] = [
    "Apache-2.0",
    "MIT",
    "Zlib",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
];
/// From the font itself, since the licence file in its crate names no owner.
const NOTO_SANS: &str = "The font Noto Sans: Copyright 2012 Google Inc. All Rights Reserved. \
                         SIL Open Font License 1.1";

/// The text of `LICENSES.txt`.
pub(super) fn collect(game: &Game, crates: &[&Package]) -> String {
    let is_own = |package: &Package| {
        let is_member = game.metadata.workspace_members.contains(&package.id);
        let is_unlicensed = package.license.is_none() && package.license_file.is_none();
        package.id == game.package.id || is_member && is_unlicensed
    };
    let others: Vec<_> = crates.iter().copied().filter(|it| !is_own(it)).collect();
    let (text, warnings) = notices(&others);
    warnings.into_iter().for_each(report::warning);
    text
}

/// The notices, and what the game's maker should know of them.
fn notices(crates: &[&Package]) -> (String, Vec<String>) {
    let standard_library = Package {
        name: "The Rust standard library".into(),
        license: Some("MIT OR Apache-2.0".into()),
        authors: vec!["The Rust Project Contributors".into()],
        ..Package::default()
    };
    let (mut list, mut warnings) = (String::new(), Vec::new());
    // Each text and who uses it, by its words alone, as copies differ in their spacing.
    let mut texts = BTreeMap::<String, (String, Vec<String>)>::new();
    for package in crates.iter().copied().chain([&standard_library]) {
        let name = format!("{} {}", package.name, package.version);
        let name = name.trim_end();
        let declared = package.license.as_deref();
        let licences = declared.map(chosen_licences).unwrap_or_default();
        list += &format!("{name}: {}\n", declared.unwrap_or("see its text below"));
        if !package.authors.is_empty() {
            list += &format!("    By {}\n", authors(package));
        }
        // The MPL asks that players are told where its source is.
        if let Some(source) = source(package) {
            list += &format!("    Source: {source}\n");
        }
        if package.name == "notosans" {
            list += &format!("    {NOTO_SANS}\n");
        }

        let own = own_texts(package, &licences);
        if own.is_empty() {
            warnings.push(format!(
                "{name} has no licence text and names no known licence; ask its authors for terms"
            ));
        }
        for licence in licences.iter().filter(|it| it.is_copyleft()) {
            let is_changed = package.source.is_none();
            if licence.name != "MPL-2.0" || is_changed {
                let licence = licence.name;
                warnings.push(format!(
                    "{name} is under {licence}, which may ask you to publish source code"
                ));
            }
        }
        for text in own {
            let words = text.split_whitespace().collect();
            let users = &mut texts.entry(words).or_insert((text, Vec::new())).1;
            if users.last().is_none_or(|last| last != name) {
                users.push(name.into());
            }
        }
    }

    let mut all = format!(
        "This game contains other people's work. Here is a list of it, with where to get its \
         source,\nand then the licences and copyright notices.\n\n{list}"
    );
    let rule = "=".repeat(80);
    for (text, users) in texts.values() {
        let (users, text) = (users.join("\n"), text.trim_end());
        all += &format!("\n{rule}\n{users}\n{rule}\n\n{text}\n");
    }
    (all, warnings)
}

/// Their names, without addresses.
fn authors(package: &Package) -> String {
    let names = (package.authors.iter()).filter_map(|author| author.split(" <").next());
    match names.collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => format!("the authors of {}", package.name),
        names => names,
    }
}

/// A public address only: that of a git dependency may be private, or hold a password.
fn source(package: &Package) -> Option<String> {
    let (name, version) = (&package.name, &package.version);
    match package.source.as_deref() {
        Some("registry+https://github.com/rust-lang/crates.io-index") => {
            Some(format!("https://crates.io/crates/{name}/{version}"))
        }
        _ => package.repository.clone(),
    }
}

/// The licences of an SPDX expression that the game takes.
fn chosen_licences(expression: &str) -> Vec<LicenseId> {
    let Ok(expression) = Expression::parse_mode(expression, ParseMode::LAX) else {
        return Vec::new();
    };
    let is_enough = |id: &LicenseId| expression.evaluate(|it| it.license.id() == Some(*id));
    match (PREFERRED.into_iter().filter_map(spdx::license_id)).find(is_enough) {
        Some(one) => vec![one],
        None => (expression
            .requirements()
            .filter_map(|it| it.req.license.id()))
        .collect(),
    }
}

/// A crate's licence files, and the standard text of its licence if it ships none for itself.
fn own_texts(package: &Package, licences: &[LicenseId]) -> Vec<String> {
    let (mut texts, mut covered) = (Vec::new(), false);
    for path in licence_files(package) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase();
        // A file further down is that of a font or of borrowed code.
        let is_own = path.parent() == Some(package.root());
        // The text of a GPL that the game did not choose would mislead its players.
        let is_permissive = licences.len() == 1 && !licences[0].is_copyleft();
        if is_own && is_permissive && name.contains("gpl") {
            continue;
        }
        if let Some(text) = read_licence(&path) {
            covered |= is_own && !name.starts_with("notice");
            texts.push(text);
        }
    }
    if !covered {
        let owners = authors(package);
        texts.extend(licences.iter().map(|licence| {
            let blanks = ["<year> <copyright holders>", "<year> <owner>"];
            (blanks.iter()).fold(licence.text().into(), |text: String, blank| {
                text.replace(blank, &owners)
            })
        }));
    }
    texts
}

fn licence_files(package: &Package) -> Vec<PathBuf> {
    if package.manifest_path.as_os_str().is_empty() {
        return Vec::new();
    }
    let is_linked = |entry: &DirEntry| {
        let unlinked = ["tests", "examples", "benches", "target"];
        !crate::files::is_hidden(entry) && !unlinked.iter().any(|it| entry.file_name() == *it)
    };
    let walk = WalkDir::new(package.root())
        .max_depth(4)
        .sort_by_file_name();
    let all = walk.into_iter().filter_entry(is_linked).flatten();
    let named = package.license_file.iter();
    (all.map(DirEntry::into_path))
        .filter(|path| is_licence(path.strip_prefix(package.root()).unwrap_or(path)))
        .chain(named.map(|file| package.root().join(file)))
        .collect()
}

fn is_licence(path: &Path) -> bool {
    const STARTS: [&str; 7] = [
        "licen",
        "unlicen",
        "copying",
        "copyright",
        "notice",
        "ofl",
        "ufl",
    ];
    const CODE: [&str; 8] = ["rs", "c", "h", "py", "sh", "toml", "json", "html"];
    let lower = |part: &std::ffi::OsStr| part.to_string_lossy().to_lowercase();
    let is_code = (path.extension().map(lower)).is_some_and(|it| CODE.contains(&&*it));
    // The file's own name, or that of a folder such as `LICENSES`.
    let mut names = path.iter().rev().take(2).map(lower);
    !is_code && names.any(|name| STARTS.iter().any(|start| name.starts_with(start)))
}

fn read_licence(path: &Path) -> Option<String> {
    let text = String::from_utf8_lossy(&std::fs::read(path).ok()?).replace('\r', "");
    // Git on Windows checks a link out as a file that holds the path.
    if text.starts_with("../") && text.lines().count() == 1 {
        return std::fs::read_to_string(path.with_file_name(text.trim())).ok();
    }
    Some(text).filter(|text| !text.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::tests::folder_with;

    fn package(root: &Path, name: &str, license: &str) -> Package {
        Package {
            name: name.into(),
            version: "1.0.0".into(),
            source: Some("registry+https://github.com/rust-lang/crates.io-index".into()),
            manifest_path: root.join(name).join("Cargo.toml"),
            license: Some(license.into()),
            authors: vec!["Ann <ann@mail.example>".into()],
            ..Package::default()
        }
    }

    #[test]
    fn files_are_found_at_any_depth_and_a_shared_text_is_printed_once() {
        let root = folder_with(&[
            ("LICENSE", "Shared  terms\r\n"),
            ("a/LICENSE-MIT", "../LICENSE"),
            ("notosans/LICENSE-MIT", "Shared terms"),
            ("notosans/fonts/LICENSE_OFL.txt", "Font terms"),
            ("notosans/src/license.rs", "Some code"),
            ("notosans/tests/LICENSE", "Test data"),
        ]);
        let [a, font] = ["a", "notosans"].map(|name| package(root.path(), name, "MIT"));
        let (text, warnings) = notices(&[&a, &font]);
        assert_eq!(text.matches("Shared").count(), 1);
        assert!(text.contains("=\na 1.0.0\nnotosans 1.0.0\n="));
        assert!(text.contains("Font terms") && text.contains("Copyright 2012 Google"));
        assert!(!text.contains("Some code") && !text.contains("Test data"));
        assert!(warnings.is_empty());
    }

    #[test]
    fn a_crate_with_no_file_for_its_chosen_licence_gets_the_standard_text() {
        let root = folder_with(&[("a/LICENSE-GPL", "GNU GENERAL PUBLIC LICENSE")]);
        let mit = package(root.path(), "a", "GPL-3.0-only/MIT");
        let mpl = package(root.path(), "b", "MPL-2.0");
        let (text, warnings) = notices(&[&mit, &mpl]);
        assert!(text.contains("Copyright (c) Ann\n\nPermission is hereby granted"));
        assert!(text.contains("Mozilla Public License Version 2.0"));
        assert!(text.contains("Source: https://crates.io/crates/b/1.0.0"));
        assert!(!text.contains("GNU GENERAL") && warnings.is_empty());
    }

    #[test]
    fn unknown_terms_and_copyleft_get_a_warning() {
        let root = folder_with(&[]);
        let unknown = package(root.path(), "a", "ask me");
        let gpl = package(root.path(), "b", "GPL-3.0-only");
        let (_, warnings) = notices(&[&unknown, &gpl]);
        assert!(warnings[0].starts_with("a 1.0.0 has no licence"));
        assert!(warnings[1].starts_with("b 1.0.0 is under GPL-3.0"));
    }
}
