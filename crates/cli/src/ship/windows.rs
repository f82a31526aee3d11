//! Lays out a game for Windows.

use super::archive::Archive;
use crate::game::Contents;
use crate::icon::Icon;
use crate::toolchain;
use anyhow::{Context, Result, anyhow, ensure};
use editpe::Image;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use object::LittleEndian as LE;
use object::pe::{ImageDosHeader, ImageFileHeader, ImageSectionHeader};
use object::pod::{from_bytes_mut, slice_from_bytes_mut};

/// The target that other systems can link for.
pub(super) const MINGW: &str = "x86_64-pc-windows-gnu";

pub(super) fn require_mingw() -> Result<()> {
    ensure!(
        toolchain::find_program("x86_64-w64-mingw32-gcc").is_some(),
        "x86_64-w64-mingw32-gcc, which links for Windows, is not on PATH. Install MinGW-w64:\n\n  \
         sudo apt install gcc-mingw-w64-x86-64    # Debian and Ubuntu\n  \
         sudo dnf install mingw64-gcc mingw64-winpthreads-static    # Fedora\n  \
         brew install mingw-w64    # macOS"
    );
    Ok(())
}

pub(super) fn pack(
    archive: &mut Archive,
    name: &str,
    program: Vec<u8>,
    contents: &Contents,
) -> Result<()> {
    for file in contents.files.keys() {
        ensure!(
            file.split('/').all(is_valid_name),
            "Windows cannot have a file named {file}; rename it"
        );
    }
    let program = finish(program, contents.read_icon()?.as_ref())
        .with_context(|| format!("cannot give {name}.exe its icon and window"))?;
    archive.add_program(&format!("{name}.exe"), program)?;
    archive.add_files("", &contents.files)
}

/// Sets the icon and turns the console off. Doing so after the link asks nothing of the game's
/// code, and needs no resource compiler.
fn finish(program: Vec<u8>, icon: Option<&Icon>) -> Result<Vec<u8>> {
    let old_length = program.len();
    let mut image = Image::parse(program)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if let Some(icon) = icon {
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(icon.ico()?)?;
        image.set_resource_directory(resources)?;
    }
    let mut program = image.data().to_vec();
    let growth = program.len() as isize - old_length as isize;
    mend_headers(&mut program, growth as i32)?;
    Ok(program)
}

/// Does what editpe leaves undone when it adds or resizes a section.
fn mend_headers(program: &mut [u8], growth: i32) -> Result<()> {
    let at = ImageDosHeader::parse(&*program)?.nt_headers_offset() as usize + b"PE\0\0".len();
    let damaged = |()| anyhow!("its headers are damaged");
    let (header, rest) = from_bytes_mut::<ImageFileHeader>(&mut program[at..]).map_err(damaged)?;

    // A backtrace takes its names from this table, which follows the sections.
    let symbols = &mut header.pointer_to_symbol_table;
    if symbols.get(LE) != 0 {
        symbols.set(LE, symbols.get(LE).wrapping_add_signed(growth));
    }

    // Some tools find the resources by their section's usual name.
    let table = &mut rest[header.size_of_optional_header.get(LE).into()..];
    let count = header.number_of_sections.get(LE).into();
    let (sections, _) =
        slice_from_bytes_mut::<ImageSectionHeader>(table, count).map_err(damaged)?;
    if let [earlier @ .., added] = sections
        && added.name == *b".pedata\0"
    {
        added.name = *b".rsrc\0\0\0";
        for replaced in earlier.iter_mut().filter(|it| it.name == added.name) {
            replaced.name = *b".oldrsrc";
        }
    }
    Ok(())
}

/// Whether Windows lets a file or folder have this name.
pub(crate) fn is_valid_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    let is_forbidden = |letter: char| letter < ' ' || "<>:\"|?*".contains(letter);
    !is_device && !name.contains(is_forbidden) && !name.ends_with(['.', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The headers of a 64-bit console program, and one section.
    fn console_program() -> Vec<u8> {
        let mut bytes = vec![0; 0x610];
        let mut put = |at: usize, new: &[u8]| bytes[at..at + new.len()].copy_from_slice(new);
        put(0, b"MZ");
        put(0x3c, &[0x80]);
        put(0x80, b"PE\0\0\x64\x86\x01"); // x86-64, one section
        put(0x94, &[240, 0, 0x22, 0, 0x0b, 0x02]); // the length and kind of the optional header
        put(0xb8, &[0, 0x10, 0, 0, 0, 2, 0, 0]); // alignments
        put(0xd0, &[0, 0x20, 0, 0, 0, 4, 0, 0]); // the sizes of the image and the headers
        put(0xdc, &[3]); // the console
        put(0x104, &[16]); // data directories
        put(
            0x188,
            b".text\0\0\0\0\x02\0\0\0\x10\0\0\0\x02\0\0\0\x04\0\0",
        );
        put(0x400, b"code");
        put(0x8c, &[0, 6]); // where the symbols are
        put(0x600, b"symbols");
        bytes
    }

    #[test]
    fn the_program_gains_an_icon_and_loses_its_console() {
        let icon = crate::icon::tests::two_pixels();
        let finished = finish(console_program(), Some(&icon)).unwrap();
        assert_eq!(&finished[0x400..0x404], b"code");
        let image = Image::parse(&finished).unwrap();
        let symbols = image.coff_header().pointer_to_symbol_table as usize;
        assert!(finished[symbols..].starts_with(b"symbols"));
        assert_eq!(image.section_table()[1].name().unwrap(), ".rsrc");
        assert_eq!(image.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
        let resources = image.resource_directory().unwrap();
        let png = resources.get_main_icon().unwrap().unwrap();
        assert_eq!(image::load_from_memory(png).unwrap().width(), 256);

        let plain = Image::parse(finish(console_program(), None).unwrap()).unwrap();
        assert_eq!(plain.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    }

    #[test]
    fn names_that_windows_cannot_unzip_are_known() {
        for name in ["aux.ogg", "COM1", "what?.png", "a:b", "end."] {
            assert!(!is_valid_name(name), "{name}");
        }
        assert!(is_valid_name("auxiliary.ogg") && is_valid_name("đường về.png"));
    }
}
