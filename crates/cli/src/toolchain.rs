//! Checks that this computer can build for a target, and says what to install if not.

use anyhow::{Context, Result, ensure};
use cargo_config2::Config;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// Rust, as Cargo's configuration and the environment set it up.
pub(crate) struct Toolchain(Config);

impl Toolchain {
    pub(crate) fn load() -> Result<Self> {
        let config = Config::load().context("cannot read Cargo's configuration")?;
        Ok(Self(config))
    }

    pub(crate) fn host(&self) -> Result<&str> {
        (self.0.host_triple()).context("cannot run rustc; install Rust from https://rustup.rs")
    }

    pub(crate) fn require_target(&self, triple: &str) -> Result<()> {
        // Then Cargo builds the standard library itself.
        if std::env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some_and(|list| !list.is_empty()) {
            return Ok(());
        }
        let mut rustc = Command::from(self.0.rustc());
        rustc.args(["--print=target-libdir", "--target", triple]);
        let folder = rustc.output().context("cannot run rustc")?.stdout;
        let files = std::fs::read_dir(String::from_utf8_lossy(&folder).trim());
        ensure!(
            (files.into_iter().flatten().flatten())
                .any(|file| file.file_name().to_string_lossy().starts_with("libstd-")),
            "Rust's target {triple} is not installed. Install it with:\n\n  \
             rustup target add {triple}"
        );
        Ok(())
    }

    /// Whether the user has told Cargo how to link for this target.
    pub(crate) fn has_own_linker(&self, triple: &str) -> Result<bool> {
        Ok(self.0.linker(triple)?.is_some())
    }

    /// Adds compiler flags to a Cargo command, keeping the user's own.
    pub(crate) fn add_flags(
        &self,
        cargo: &mut Command,
        triple: &str,
        new: &[String],
    ) -> Result<()> {
        // Cargo takes its flags from the first of several places that has any, and ignores the rest.
        match self.0.rustflags(triple)? {
            Some(mut flags) => {
                // The user's come last, so they win.
                flags.flags.splice(..0, new.iter().cloned());
                cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.encode()?)
            }
            None => {
                let list = toml::Value::from(new.to_vec());
                cargo.args(["--config", &format!("build.rustflags={list}")])
            }
        };
        Ok(())
    }

    /// Flags that keep the builder's own folders out of the program's panic messages.
    pub(crate) fn privacy_flags(&self) -> Vec<String> {
        let home = std::env::home_dir();
        [(home.as_deref(), "~"), (self.0.cargo_home(), "cargo")]
            .into_iter()
            .filter_map(|(folder, alias)| {
                let folder = folder.filter(|folder| folder.parent().is_some())?;
                Some(format!("--remap-path-prefix={}={alias}", folder.to_str()?))
            })
            .collect()
    }
}

/// Finds a program on `PATH`.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(&file))
        .find(|path| Path::is_file(path))
}
