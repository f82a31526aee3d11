//! Runs Cargo.

use crate::game::Game;
use crate::metadata::{Metadata, Package, Target};
use crate::toolchain::WASM;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// As a triple, this shares the build with `cargo run`. Naming the host's would not.
pub(crate) const NO_TARGET: &str = "";

const NO_CARGO: &str = "cannot run cargo; install Rust from https://rustup.rs";

fn command(subcommand: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Cargo's own progress and errors go straight to the user.
    cargo.arg(subcommand).stderr(Stdio::inherit());
    cargo
}

fn output(mut cargo: Command) -> Result<String> {
    let output = cargo.output().context(NO_CARGO)?;
    ensure!(
        output.status.success(),
        "Cargo cannot read the project, and has said why in the terminal"
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// The workspace, and every package that it could build for `triple`.
pub(crate) fn metadata(manifest: Option<&Path>, triple: &str) -> Result<Metadata> {
    let mut cargo = command("metadata");
    cargo.args(["--format-version=1", "--all-features"]);
    cargo.args(["--filter-platform", triple]);
    if let Some(manifest) = manifest {
        cargo.arg("--manifest-path").arg(manifest);
    }
    serde_json::from_str(&output(cargo)?).context("cannot understand `cargo metadata`")
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Features {
    pub(crate) no_default: bool,
    pub(crate) named: BTreeSet<String>,
}

/// One game, for one target, with one set of features.
pub(crate) struct Build<'a> {
    pub(crate) game: &'a Game,
    pub(crate) triple: &'a str,
    pub(crate) features: Features,
}

/// What a build made.
pub(crate) struct Built {
    pub(crate) program: PathBuf,
    /// The local files that the compiler read.
    pub(crate) sources: Vec<PathBuf>,
}

/// A build that failed. The user has seen the compiler's errors already.
#[derive(Debug)]
pub(crate) struct BuildFailed {
    pub(crate) errors: String,
}

impl std::fmt::Display for BuildFailed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the game does not build, and Cargo has said why in the terminal")
    }
}

impl std::error::Error for BuildFailed {}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerMessage {
        message: Diagnostic,
    },
    CompilerArtifact {
        target: Target,
        executable: Option<PathBuf>,
    },
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl<'a> Build<'a> {
    fn command(&self, subcommand: &str) -> Command {
        let (mut cargo, package) = (command(subcommand), &self.game.package);
        cargo.arg("--manifest-path").arg(&package.manifest_path);
        cargo.args(["--package", &package.id]);
        if self.triple != NO_TARGET {
            cargo.args(["--target", self.triple]);
        }
        if self.features.no_default {
            cargo.arg("--no-default-features");
        }
        for feature in &self.features.named {
            cargo.args(["--features", feature]);
        }
        cargo
    }

    /// The crates that are linked into the game, by name. Macros and build scripts are not.
    pub(crate) fn crates(&self) -> Result<Vec<&'a Package>> {
        let edges = match self.game.target.is("example") {
            true => "normal,dev,no-proc-macro",
            false => "normal,no-proc-macro",
        };
        let mut cargo = self.command("tree");
        cargo.args(["--edges", edges, "--prefix=none", "--format={p}"]);
        let tree = output(cargo)?;
        let linked: BTreeSet<_> = (tree.lines())
            .filter_map(|line| {
                let mut words = line.split(' ');
                Some((words.next()?, words.next()?.strip_prefix('v')?))
            })
            .collect();
        let mut crates: Vec<_> = (self.game.metadata.packages.iter())
            .filter(|package| linked.contains(&(&package.name, &package.version)))
            .collect();
        crates.sort_by_key(|package| (&package.name, &package.version));
        Ok(crates)
    }

    /// A `cargo build`, which the caller may add to before [`Build::run`].
    pub(crate) fn prepare(&self, profile: &str) -> Command {
        let (mut cargo, target) = (self.command("build"), &self.game.target);
        let kind = match target.is("example") {
            true => "--example",
            false => "--bin",
        };
        cargo.args([kind, &target.name, "--profile", profile]);
        cargo.arg("--message-format=json-diagnostic-rendered-ansi");
        if self.triple == WASM {
            // Stripping more would take the functions' names, and the list of the WebAssembly
            // features in use, which wasm-bindgen reads.
            cargo.args(["--config", &format!("profile.{profile}.strip='debuginfo'")]);
        }
        cargo
    }

    /// The local files that the last build with a custom profile read, if there was one.
    pub(crate) fn earlier_sources(&self, profile: &str) -> Vec<PathBuf> {
        let (metadata, target) = (&self.game.metadata, &self.game.target);
        let mut rule = metadata.target_directory.join(self.triple).join(profile);
        rule.extend(target.is("example").then_some("examples"));
        rule.push(format!("{}.d", target.name));
        prerequisites(&std::fs::read_to_string(rule).unwrap_or_default())
    }

    pub(crate) fn run(&self, mut cargo: Command) -> Result<Built> {
        let mut child = cargo.stdout(Stdio::piped()).spawn().context(NO_CARGO)?;
        let messages = BufReader::new(child.stdout.take().expect("it is piped"));
        let (mut program, mut errors) = (None, String::new());
        for line in messages.split(b'\n').map_while(Result::ok) {
            match serde_json::from_slice(&line) {
                Ok(Message::CompilerMessage { message }) => {
                    anstream::eprint!("{}", message.rendered);
                    if message.level.starts_with("error") {
                        errors.extend(anstream::adapter::strip_str(&message.rendered));
                    }
                }
                Ok(Message::CompilerArtifact { target, executable })
                    if target.name == self.game.target.name =>
                {
                    program = executable.or(program);
                }
                _ => {}
            }
        }
        if !child.wait()?.success() {
            return Err(BuildFailed { errors }.into());
        }
        let program = program.context("Cargo made no program")?;
        let rule = program.with_extension("d");
        let rule = (std::fs::read_to_string(&rule))
            .with_context(|| format!("cannot read {}", rule.display()))?;
        let sources = prerequisites(&rule);
        Ok(Built { program, sources })
    }
}

/// The files after the colon of a Makefile rule.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let files = rule.split_once(": ").map_or("", |(_, files)| files);
    (files.replace("\\ ", "\0").split_whitespace())
        .map(|file| file.replace('\0', " ").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_may_have_a_space_or_a_drive_in_its_path() {
        let files = prerequisites("C:\\game.wasm: C:\\my\\ game\\main.rs /b.rs\n");
        assert_eq!(files, ["C:\\my game\\main.rs", "/b.rs"].map(PathBuf::from));
    }
}
