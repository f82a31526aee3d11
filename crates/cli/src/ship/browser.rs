//! Makes a web build small, and checks it against itch.io's rules.

use super::archive::Archive;
use super::{decoders::Decoders, function_order};
use crate::cargo::{Build, Built};
use crate::game::Contents;
use crate::report;
use crate::web::bindings::{self, Names, WASM_FILE};
use crate::web::site;
use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use std::path::Path;
use std::process::Command;

const PROFILE: &str = "njin-web";
const PROFILE_SETTINGS: &[&str] = &[
    "inherits='release'",
    "opt-level='z'",
    // It packs the sprites, which is twice as slow if nothing is inlined.
    "package.njin-builtin.opt-level=2",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
];

/// Builds with a profile of the tool's own, so that any project gets its settings, and with only the
/// decoders that the game's files need.
pub(super) fn build_small(
    build: &Build,
    with_flags: impl Fn(Command) -> Result<Command>,
) -> Result<Built> {
    let packed = Decoders::default().with_files(build.game.contents()?.files.values())?;
    let mut decoders = packed.with_files(&build.earlier_sources(PROFILE))?;
    loop {
        let mut cargo = with_flags(build.prepare(PROFILE))?;
        for setting in PROFILE_SETTINGS {
            cargo.args(["--config", &format!("profile.{PROFILE}.{setting}")]);
        }
        decoders.leave_out_others(&mut cargo);
        let built = build.run(cargo)?;
        // Only the build tells which files the game embeds.
        let needed = packed.with_files(&built.sources)?;
        if needed == decoders {
            return Ok(built);
        }
        report::status(
            "Building",
            "again, with the decoders that the embedded files need",
        );
        decoders = needed;
    }
}

pub(super) fn pack(
    archive: &mut Archive,
    program: &Path,
    contents: &Contents,
    optimize: bool,
) -> Result<()> {
    let names = if optimize { Names::Keep } else { Names::Remove };
    let mut files = bindings::generate(program, names)?;
    if optimize && let Some(wasm) = files.get_mut(WASM_FILE) {
        *wasm = function_order::sort_and_strip(wasm)?;
    }
    let site = site::assemble(files, contents, false)?;
    let (mut engine, mut assets) = (0, 0);
    for (name, bytes) in site.files {
        match name.ends_with(".bin") || name == "icon.png" {
            true => assets += bytes.len() as u64,
            false => engine += gzipped_size(&bytes)?,
        }
        archive.add(&name, bytes)?;
    }
    let (engine, assets) = (report::size(engine), report::size(assets));
    report::status(
        "Measured",
        format_args!("{engine} gzipped, and {assets} of assets"),
    );
    Ok(())
}

fn gzipped_size(bytes: &[u8]) -> Result<u64> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    Ok(gzip.finish()?.len() as u64)
}

/// Takes each file's path and size, unzipped.
pub(super) fn check_itch_rules(files: &[(&str, u64)]) -> Result<()> {
    let count = files.len();
    ensure!(
        count <= 1000,
        "itch.io takes at most 1,000 files, and there are {count}"
    );
    for &(name, size) in files {
        ensure!(
            name.chars().count() <= 240,
            "itch.io takes paths of at most 240 characters, unlike {name}"
        );
        ensure!(
            size <= 200_000_000,
            "itch.io takes files of at most 200 MB, and {name} is {}. A .bin that large holds one \
             asset: make your largest smaller",
            report::size(size)
        );
    }
    let total = files.iter().map(|(_, size)| size).sum();
    ensure!(
        total <= 500_000_000,
        "itch.io takes at most 500 MB in all, and the game is {}",
        report::size(total)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_itchs_limits_is_allowed_and_one_more_is_not() {
        let long = "a".repeat(241);
        let at = |extra: usize| {
            let more = extra as u64;
            [
                ("1,000 files", vec![("a", 1); 1000 + extra]),
                ("240 characters", vec![(&long[..240 + extra], 1)]),
                ("200 MB", vec![("a", 200_000_000 + more)]),
                ("500 MB", vec![("a", 125_000_000 + more); 4]),
            ]
        };
        for ((rule, within), (_, beyond)) in at(0).into_iter().zip(at(1)) {
            check_itch_rules(&within).unwrap();
            let error = check_itch_rules(&beyond).unwrap_err().to_string();
            assert!(error.contains(rule), "{error}");
        }
    }
}
