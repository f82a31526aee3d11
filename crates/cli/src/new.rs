//! `cargo njin new`.

mod origin;
mod templates;

/// What build.rs took from the checkout.
mod built_in {
    include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
}

use crate::report;
use anyhow::{Context, Result, ensure};
use origin::Origin;
use std::path::{Path, PathBuf};
use templates::Template;

/// Rust's keywords, its own crates, and the folders that Cargo puts beside a program.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield alloc core proc-macro std test build deps examples incremental";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder to make. Its name is the game's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// What to start from
    #[arg(short, long, default_value = "blank")]
    template: Template,
    /// A checkout of njin or its git URL [default: the njin that this tool came from]
    #[arg(long, value_name = "PATH_OR_URL")]
    njin: Option<String>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (folder, shown) = (&options.folder, options.folder.display());
    // `.` has a name only once it is resolved.
    let resolved = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().or(resolved.file_name());
    let name = name.unwrap_or_default().to_string_lossy();
    check_name(&name)?;
    ensure!(
        !folder.exists() || is_unused(folder),
        "{shown} already exists, and is not an empty folder"
    );
    let origin = match &options.njin {
        Some(place) => Origin::parse(place)?,
        None => Origin::of_this_tool()?,
    };
    for (file, bytes) in options.template.files(&name, &origin)? {
        let path = folder.join(file);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    report::status(
        "Created",
        format_args!(
            "{shown}. The first build takes some minutes. In that folder:\n\n  \
             cargo run              plays it\n  \
             cargo test             tests it\n  \
             cargo njin web         plays it in a browser\n  \
             cargo njin ship web    packs it for players"
        ),
    );
    Ok(())
}

/// Whether it is empty, or a fresh clone of an empty repository.
fn is_unused(folder: &Path) -> bool {
    let entries = folder.read_dir();
    entries.is_ok_and(|mut all| all.all(|entry| entry.is_ok_and(|it| it.file_name() == ".git")))
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ensure!(
        name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(is_allowed)
            && name.len() <= 64,
        "`{name}` cannot name a package. Use up to 64 ASCII letters, digits, `-` and `_`, starting \
         with a letter, as in `space-rocks`. The title, in njin.toml, can be any text"
    );
    let plain = name.to_ascii_lowercase().replace('_', "-");
    let is_engine = templates::LOCK.contains(&format!("name = \"{plain}\""))
        && (plain.contains("njin") || plain == "serde" || plain == "tempfile");
    ensure!(
        !is_engine
            && !RESERVED.split(' ').any(|word| word == plain)
            && crate::ship::windows::is_valid_name(name),
        "the name `{name}` is taken by Rust, Cargo, Windows or a dependency; try `{name}-game`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_must_suit_cargo_and_every_system() {
        let bad = [
            "", "2048", "my game", "é", "a\"b", "fn", "test", "njin_ui", "NUL",
        ];
        for name in bad {
            assert!(check_name(name).is_err(), "{name}");
        }
        for name in ["space-rocks", "Pong_2", "njin-game"] {
            check_name(name).unwrap();
        }
    }
}
