//! `cargo njin ship`.

mod archive;
mod browser;
mod decoders;
mod function_order;
mod linux;
mod macos;
mod notices;
mod tools;
pub(crate) mod windows;

use crate::cargo::Build;
use crate::game::Selection;
use crate::report;
use crate::toolchain::{self, Toolchain};
use crate::web::bindings;
use anyhow::{Context, Result, bail};
use archive::Archive;
use clap::ValueEnum;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Who it is for [default: this computer's system]
    platform: Option<Platform>,
    /// Leave njin's overlay and inspector in, if the game's features have them
    #[arg(long)]
    keep_tools: bool,
    /// Build with this Cargo profile instead. For the web, nothing is then done to shrink it
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Where to put the zip [default: dist, in the workspace's root]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Platform {
    Web,
    Linux,
    Windows,
    Macos,
}

impl Platform {
    fn of(triple: &str) -> Option<Self> {
        let marks = [
            ("-linux-", Self::Linux),
            ("-windows-", Self::Windows),
            ("-apple-darwin", Self::Macos),
        ];
        let found = marks.into_iter().find(|(mark, _)| triple.contains(mark));
        found.map(|(_, platform)| platform)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Macos => "macos",
        }
    }

    /// The target to build, on a computer whose own is `host`.
    fn triple(self, host: &str) -> Result<&str> {
        match self {
            Self::Web => Ok(toolchain::WASM),
            _ if Self::of(host) == Some(self) => Ok(host),
            Self::Windows => Ok(windows::MINGW),
            Self::Linux => bail!(
                "a game for Linux links against its system libraries, so build it on Linux: in a \
                 container, in WSL or on a CI runner"
            ),
            Self::Macos => bail!(
                "a game for macOS links only on a Mac, which has Apple's SDK. Run \
                 `cargo njin ship macos` on one, or on a macOS CI runner"
            ),
        }
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let toolchain = Toolchain::load()?;
    let host = toolchain.host()?;
    let platform = (options.platform.or(Platform::of(host)))
        .context("name a platform: web, linux, windows or macos")?;
    let triple = platform.triple(host)?;
    toolchain.require_target(triple)?;
    if triple == windows::MINGW && triple != host && !toolchain.has_own_linker(triple)? {
        windows::require_mingw()?;
    }

    // All that can be checked comes before the build, which is long.
    let game = options.selection.game(triple)?;
    let name = &game.target.name;
    game.contents()?.read_icon()?;
    let mut features = options.selection.features();
    if !options.keep_tools {
        features = tools::leave_out(&game.package, &game.metadata.packages, features)?;
    }
    let build = Build {
        game: &game,
        triple,
        features,
    };
    let crates = build.crates()?;
    if !options.keep_tools {
        tools::check_absent(&crates)?;
    }
    if platform == Platform::Web {
        bindings::check_version(&crates)?;
    }
    let notices = notices::collect(&game, &crates);

    report::status("Building", format_args!("{name} for {triple}"));
    let mut flags = toolchain.privacy_flags();
    if triple.ends_with("-msvc") {
        // Otherwise players need the Visual C++ redistributable.
        flags.push("-Ctarget-feature=+crt-static".into());
    }
    let with_flags = |mut cargo| {
        toolchain.add_flags(&mut cargo, triple, &flags)?;
        Ok(cargo)
    };
    let built = match (&options.profile, platform) {
        (None, Platform::Web) => browser::build_small(&build, with_flags)?,
        (profile, _) => build.run(with_flags(
            build.prepare(profile.as_deref().unwrap_or("release")),
        )?)?,
    };

    let contents = game.contents()?;
    game.warn_about(&contents.files, &built.sources);
    let mut archive = Archive::default();
    if platform == Platform::Web {
        let optimize = options.profile.is_none();
        browser::pack(&mut archive, &built.program, &contents, optimize)?;
    } else {
        let program = std::fs::read(&built.program)?;
        match platform {
            Platform::Windows => windows::pack(&mut archive, name, program, &contents)?,
            Platform::Macos => {
                let version = &game.package.version;
                macos::pack(&mut archive, name, version, program, &contents, &notices)?;
            }
            _ => linux::pack(&mut archive, name, program, &contents)?,
        }
    }
    archive.add(notices::FILE, notices.into())?;
    if platform == Platform::Web {
        browser::check_itch_rules(&archive.sizes()?)?;
    }

    let dist = game.metadata.workspace_root.join("dist");
    let zip =
        (options.out.as_ref().unwrap_or(&dist)).join(format!("{name}-{}.zip", platform.name()));
    report::status("Packing", zip.display());
    let size = (archive.write(&zip)).with_context(|| format!("cannot write {}", zip.display()))?;
    let size = report::size(size);
    report::status("Shipped", format_args!("{} ({size})", zip.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_computer_builds_what_it_can_link() {
        let (linux, windows) = ("aarch64-unknown-linux-gnu", "x86_64-pc-windows-msvc");
        let mac = "aarch64-apple-darwin";
        for host in [linux, windows, mac] {
            assert_eq!(Platform::of(host).unwrap().triple(host).unwrap(), host);
        }
        assert_eq!(Platform::Windows.triple(linux).unwrap(), windows::MINGW);
        let error = Platform::Macos.triple(linux).unwrap_err().to_string();
        assert!(error.contains("only on a Mac"));
        assert!(Platform::Linux.triple(mac).is_err());
    }
}
