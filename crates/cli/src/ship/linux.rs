//! Lays out a game for Linux.

use super::archive::Archive;
use crate::game::Contents;
use crate::report;
use anyhow::Result;
use object::read::elf::FileHeader;
use object::{Endianness, FileKind, elf};
use std::path::Path;

pub(super) fn pack(
    archive: &mut Archive,
    name: &str,
    program: Vec<u8>,
    contents: &Contents,
) -> Result<()> {
    let needs = match FileKind::parse(&*program)? {
        FileKind::Elf32 => needed_versions::<elf::FileHeader32<Endianness>>(&program)?,
        _ => needed_versions::<elf::FileHeader64<Endianness>>(&program)?,
    };
    match newest_glibc(&needs) {
        Some(version) => report::status(
            "Needs",
            format_args!("glibc {version} or later. A build on an older system would need less"),
        ),
        None => report::status("Needs", "no glibc"),
    }
    // An example's files are in a folder with its own name.
    let is_taken = (contents.files.keys()).any(|file| Path::new(file).starts_with(name));
    match is_taken {
        true => archive.add_program(&format!("{name}.{}", std::env::consts::ARCH), program)?,
        false => archive.add_program(name, program)?,
    }
    archive.add_files("", &contents.files)
}

/// The symbol versions without which the loader refuses the program, such as `GLIBC_2.34`.
fn needed_versions<Elf: FileHeader>(program: &[u8]) -> Result<Vec<String>> {
    let header = Elf::parse(program)?;
    let endian = header.endian()?;
    let sections = header.sections(endian, program)?;
    let mut names = Vec::new();
    if let Some((mut libraries, link)) = sections.gnu_verneed(endian, program)? {
        let strings = sections.strings(endian, program, link)?;
        while let Some((_, mut versions)) = libraries.next()? {
            while let Some(version) = versions.next()? {
                if version.vna_flags.get(endian) & elf::VER_FLG_WEAK == 0 {
                    names.push(String::from_utf8_lossy(version.name(endian, strings)?).into());
                }
            }
        }
    }
    Ok(names)
}

fn newest_glibc(needs: &[String]) -> Option<&str> {
    let numbers = |version: &str| -> Option<Vec<u32>> {
        version.split('.').map(|part| part.parse().ok()).collect()
    };
    (needs.iter())
        .filter_map(|name| match name.strip_prefix("GLIBC_")? {
            // Packed relocations.
            "ABI_DT_RELR" => Some("2.36"),
            version => numbers(version).map(|_| version),
        })
        .max_by_key(|version| numbers(version))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let needs = [
            "GLIBC_2.9",
            "GLIBC_2.34",
            "GLIBC_2.3.4",
            "GLIBC_PRIVATE",
            "GCC_4.2",
        ];
        assert_eq!(newest_glibc(&needs.map(String::from)), Some("2.34"));
        assert_eq!(newest_glibc(&[]), None);
    }
}
