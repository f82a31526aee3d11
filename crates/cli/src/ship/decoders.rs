//! Finds which of the engine's decoders a game's files need, so that a download can do without the others.

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;

const ASEPRITE: &[u8] = b"\xe0\xa5";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Decoders {
    /// Those for pictures other than PNG.
    pictures: bool,
    sounds: bool,
    fonts: bool,
}

impl Decoders {
    const ALL: Self = Self {
        pictures: true,
        sounds: true,
        fonts: true,
    };

    /// These, and those that the files need.
    pub(super) fn with_files<'a>(
        mut self,
        files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        for file in files.into_iter().filter(|file| file.is_file()) {
            let bytes = std::fs::read(file);
            self.add(&bytes.with_context(|| format!("cannot read {}", file.display()))?);
        }
        Ok(self)
    }

    /// Goes by the contents, as the engine does. A file of an unknown kind may need any decoder.
    fn add(&mut self, file: &[u8]) {
        let starts = |marks: &[&[u8]]| marks.iter().any(|mark| file.starts_with(mark));
        if starts(&[b"OggS", b"fLaC", b"ID3"]) || file.get(8..12) == Some(b"WAVE") {
            self.sounds = true;
        } else if starts(&[b"\0\x01\0\0", b"OTTO", b"ttcf"]) {
            self.fonts = true;
        } else if starts(&[b"\xff\xd8\xff", b"GIF8"]) || file.get(8..12) == Some(b"WEBP") {
            self.pictures = true;
        } else if let Ok(text) = str::from_utf8(file)
            && !text.contains('\0')
        {
            // Tiled can store a picture inside a map.
            self.pictures |= text.contains("</image");
        } else if !starts(&[b"\x89PNG", b"njinplay"]) && file.get(4..6) != Some(ASEPRITE) {
            *self = Self::ALL;
        }
    }

    /// Sets the variables that `njin-app` reads as it is compiled.
    pub(super) fn leave_out_others(self, cargo: &mut Command) {
        let variables = [
            ("NJIN_ONLY_PNG_FILES", self.pictures),
            ("NJIN_NO_SOUND_FILES", self.sounds),
            ("NJIN_NO_FONT_FILES", self.fonts),
        ];
        for (variable, is_needed) in variables {
            match is_needed {
                true => cargo.env_remove(variable),
                false => cargo.env(variable, "1"),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs(file: &[u8]) -> [bool; 3] {
        let mut decoders = Decoders::default();
        decoders.add(file);
        [decoders.pictures, decoders.sounds, decoders.fonts]
    }

    #[test]
    fn a_file_keeps_the_decoders_of_its_kind() {
        let png = include_bytes!("../../templates/icon.png");
        for plain in [&png[..], b"", "title = 'Xin chào'".as_bytes()] {
            assert_eq!(needs(plain), [false; 3]);
        }
        let stored = b"<image format='jpg'><data>AAAA</data></image>";
        for picture in [&b"\xff\xd8\xff\xe0"[..], b"RIFF\0\0\0\0WEBP", stored] {
            assert_eq!(needs(picture), [true, false, false]);
        }
        for sound in [&b"RF64\0\0\0\0WAVE"[..], b"OggS\0"] {
            assert_eq!(needs(sound), [false, true, false]);
        }
        assert_eq!(needs(b"\0\x01\0\0\0\x10"), [false, false, true]);
    }

    #[test]
    fn an_unknown_file_keeps_every_decoder() {
        let (bare_mp3, bmp, utf16) = (b"\xff\xfb\x90\0", b"BM\x3a\0\0\0", b"<\0m\0a\0p\0");
        for file in [&bare_mp3[..], bmp, utf16] {
            assert_eq!(needs(file), [true; 3]);
        }
    }
}
