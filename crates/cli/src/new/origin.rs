//! Finds the njin that this tool came from, for a new game to depend on.

use super::built_in::CHECKOUT;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(Debug, PartialEq)]
pub(super) enum Origin {
    /// The folder of the crate `njin`.
    Path(PathBuf),
    Git {
        url: String,
        rev: Option<String>,
    },
}

impl Origin {
    pub(super) fn parse(place: &str) -> Result<Self> {
        if place.contains("://") {
            return Ok(Self::git(place, None));
        }
        let checkout = std::path::absolute(place)?;
        Self::in_checkout(&checkout).with_context(|| format!("{place} is not a checkout of njin"))
    }

    pub(super) fn of_this_tool() -> Result<Self> {
        let program = std::env::current_exe().unwrap_or_default();
        Self::find(Path::new(CHECKOUT), &program).with_context(|| {
            format!(
                "this tool was built from {CHECKOUT}, and njin is no longer there. Say where it is \
                 with --njin PATH_OR_URL"
            )
        })
    }

    fn find(checkout: &Path, program: &Path) -> Option<Self> {
        // `cargo install --git` builds in git/checkouts/NAME/REVISION, which Cargo may delete.
        let name = checkout.parent()?;
        match name.parent() {
            Some(all) if all.ends_with("git/checkouts") => Self::installed(program).or_else(|| {
                let database = all.with_file_name("db").join(name.file_name()?);
                Self::fetched(&database, checkout.file_name()?.to_str()?)
            }),
            _ => Self::in_checkout(checkout),
        }
    }

    fn in_checkout(checkout: &Path) -> Option<Self> {
        let folder = checkout.join("crates").join("njin");
        (folder.join("Cargo.toml").is_file()).then_some(Self::Path(folder))
    }

    /// From Cargo's list of installed programs: `cargo-njin 0.1.0 (git+URL?branch=NAME#REVISION)`.
    fn installed(program: &Path) -> Option<Self> {
        let list =
            std::fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
        let list: toml::Table = list.parse().ok()?;
        let mut programs = list.get("v1")?.as_table()?.keys();
        let entry = programs.find(|entry| entry.starts_with("cargo-njin "))?;
        let source = entry.split_once(" (git+")?.1.strip_suffix(')')?;
        let (address, rev) = source.rsplit_once('#')?;
        Some(Self::git(address.split('?').next()?, Some(rev)))
    }

    /// From Git's note of the last fetch, for a program that was moved or is not in the list.
    fn fetched(database: &Path, rev: &str) -> Option<Self> {
        let note = std::fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
        let url = note.split_whitespace().find(|word| word.contains("://"))?;
        Some(Self::git(url, Some(rev)))
    }

    fn git(url: &str, rev: Option<&str>) -> Self {
        let mut url = url.to_owned();
        // A password or token must not reach a file that gets committed. SSH needs its user.
        if let Some((scheme @ ("http" | "https"), rest)) = url.split_once("://")
            && let Some(at) = rest.split('/').next().and_then(|host| host.rfind('@'))
        {
            url = format!("{scheme}://{}", &rest[at + 1..]);
        }
        let rev = rev.map(String::from);
        Self::Git { url, rev }
    }

    /// Its keys in a dependency's table.
    pub(super) fn to_toml(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text);
        match self {
            Self::Path(folder) => format!("path = {}", quoted(&folder.to_string_lossy())),
            Self::Git { url, rev: None } => format!("git = {}", quoted(url)),
            Self::Git {
                url,
                rev: Some(rev),
            } => format!("git = {}, rev = {}", quoted(url), quoted(rev)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::tests::folder_with;

    fn after_git_install(files: &[(&str, &str)]) -> Option<String> {
        let home = folder_with(files);
        let checkout = home.path().join("git/checkouts/njin-01/abc1234");
        let origin = Origin::find(&checkout, &home.path().join("bin/cargo-njin"));
        origin.map(|origin| origin.to_toml())
    }

    #[test]
    fn a_tool_from_git_gives_the_url_and_revision_but_no_password() {
        let list =
            "[v1]\n'cargo-njin 0.1.0 (git+https://me:word@git.example/njin?tag=v1#abc123456)' = []";
        assert_eq!(
            after_git_install(&[(".crates.toml", list)]).unwrap(),
            r#"git = "https://git.example/njin", rev = "abc123456""#
        );
    }

    #[test]
    fn an_unlisted_tool_asks_git() {
        let note = "abc123456\t\t'HEAD' of file:///code/njin\n";
        assert_eq!(
            after_git_install(&[("git/db/njin-01/FETCH_HEAD", note)]).unwrap(),
            r#"git = "file:///code/njin", rev = "abc1234""#
        );
    }

    #[test]
    fn cargos_own_checkout_is_never_used_as_a_path() {
        let manifest = "git/checkouts/njin-01/abc1234/crates/njin/Cargo.toml";
        assert_eq!(after_git_install(&[(manifest, "")]), None);
    }
}
