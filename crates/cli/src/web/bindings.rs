//! Runs wasm-bindgen, which writes the JavaScript that a program needs to reach the browser.

use super::site::Files;
use crate::metadata::Package;
use crate::{files, report};
use anyhow::{Context, Result, bail};
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

/// That of wasm-bindgen-cli-support in Cargo.toml.
const VERSION: &str = "0.2.130";
pub(crate) const WASM_FILE: &str = "game_bg.wasm";

/// Whether functions keep their names, which make a stack trace readable and the file larger.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    Keep,
    Remove,
}

/// Fails before a long build whose result could not be read.
pub(crate) fn check_version(crates: &[&Package]) -> Result<()> {
    match crates.iter().find(|it| it.name == "wasm-bindgen") {
        Some(found) if found.version == VERSION => Ok(()),
        Some(found) => bail!(
            "the game uses wasm-bindgen {}, and this cargo-njin reads only {VERSION}. Install \
             cargo-njin from the njin that the game depends on, or run:\n\n  \
             cargo update wasm-bindgen --precise {VERSION}",
            found.version
        ),
        None => bail!(
            "the game does not use wasm-bindgen, so it cannot run in a browser. It must depend on \
             an njin that has the web build"
        ),
    }
}

/// Returns `game.js`, `game_bg.wasm` and any `snippets/`.
pub(crate) fn generate(program: &Path, names: Names) -> Result<Files> {
    report::status("Binding", "the program to JavaScript");
    let folder = tempfile::tempdir()?;
    (Bindgen::new().input_path(program).out_name("game"))
        .web(true)?
        .typescript(false)
        .remove_name_section(names == Names::Remove)
        .generate(folder.path().join("out"))
        .with_context(|| format!("wasm-bindgen cannot read {}", program.display()))?;
    let written = files::list(&folder.path().join("out"), &[String::new()], &[])?;
    (written.into_iter())
        .map(|(name, path)| Ok((name, std::fs::read(path)?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_the_one_that_is_linked() {
        let pin = format!("wasm-bindgen-cli-support = \"={VERSION}\"");
        assert!(include_str!("../../Cargo.toml").contains(&pin));
    }

    #[test]
    fn another_version_is_named_with_the_cure() {
        let other = Package {
            name: "wasm-bindgen".into(),
            version: "0.2.99".into(),
            ..Package::default()
        };
        let error = check_version(&[&other]).unwrap_err().to_string();
        assert!(error.contains("0.2.99") && error.contains(&format!("--precise {VERSION}")));
    }
}
