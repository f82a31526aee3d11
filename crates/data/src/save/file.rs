//! The JSON around a save: its versions and its checksum.

mod format_1;

use super::{SaveData, info::SaveInfo};
use crc32fast::Hasher;
use njin_core::Result;
use njin_files::{ParseError, parse_json};
use serde::{Deserialize, Serialize};
use serde_json::{Serializer, ser::Formatter, value::RawValue};
use std::io::{self, Write};
use std::path::Path;

const FORMAT: u32 = 2;
/// What is nested deeper than this stays on one line, which makes a line for each entity.
const INDENTED_LEVELS: usize = 3;
/// More than the text around the game takes.
const HEADER_SIZE: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<Game> {
    format: u32,
    version: u32,
    /// Optional, so that a save can be edited by hand.
    #[serde(default)]
    checksum: Option<String>,
    #[serde(default, skip_serializing_if = "SaveInfo::is_empty")]
    info: SaveInfo,
    game: Game,
}

/// A save whose size and checksum are known, and whose text is not yet made.
pub(super) struct Draft<'a> {
    file: File<&'a SaveData>,
    size: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(game: &'a SaveData, version: u32, info: SaveInfo) -> Result<Self> {
        let mut checksum = Checksum::new(version);
        game.serialize(&mut Serializer::with_formatter(
            &mut checksum,
            Lines {
                depth: 1,
                is_empty: false,
            },
        ))?;
        Ok(Self {
            size: checksum.size + HEADER_SIZE,
            file: File {
                format: FORMAT,
                version,
                checksum: Some(checksum.finish()),
                info,
                game,
            },
        })
    }

    pub(super) fn checksum(&self) -> Option<&str> {
        self.file.checksum.as_deref()
    }

    pub(super) fn text(&self) -> Result<Vec<u8>> {
        let mut text = Vec::with_capacity(self.size);
        (self.file).serialize(&mut Serializer::with_formatter(&mut text, Lines::default()))?;
        text.push(b'\n');
        Ok(text)
    }
}

/// A save, as its file has it.
pub(super) struct Decoded {
    pub(super) data: SaveData,
    pub(super) version: u32,
    pub(super) checksum: Option<String>,
}

/// Refuses a save that is damaged, or whose version is above `newest`.
pub(super) fn decode(path: &Path, bytes: Vec<u8>, newest: u32) -> Result<Decoded> {
    #[derive(Deserialize)]
    struct AnyFormat {
        format: u64,
    }
    let refuse = |why: String| Err(format!("{}: {why}", path.display()).into());
    let damaged = |mut error: ParseError| {
        error.message.insert_str(0, "the save is damaged: ");
        error
    };
    let Ok(text) = String::from_utf8(bytes) else {
        return refuse("the save is damaged: it is not text".into());
    };
    // A newer format may differ in all else.
    let AnyFormat { format } = parse_json(path, &text).map_err(damaged)?;
    if format > FORMAT.into() {
        return refuse(format!(
            "the save is from a newer version of the engine: its format is {format}, and this one reads up to {FORMAT}"
        ));
    }
    let raw: File<&RawValue> = parse_json(path, &text).map_err(damaged)?;
    if let Some(stated) = &raw.checksum {
        let actual = if format == 1 {
            format_1::checksum(parse_json(path, &text).map_err(damaged)?)
        } else {
            let mut checksum = Checksum::new(raw.version);
            checksum.write_all(raw.game.get().as_bytes())?;
            checksum.finish()
        };
        if *stated != actual {
            return refuse("the save is damaged: its checksum does not match".into());
        }
    }
    let (version, checksum) = (raw.version, raw.checksum);
    if version > newest {
        return refuse(format!(
            "the save is from a newer version of the game: it is version {version}, and this one reads up to {newest}"
        ));
    }
    let File::<SaveData> { game: data, .. } = parse_json(path, &text).map_err(damaged)?;
    if let Err(why) = data.check_links() {
        return refuse(format!("the save is damaged: {why}"));
    }
    Ok(Decoded {
        data,
        version,
        checksum,
    })
}

/// Skips over the game, which it neither checks nor migrates.
pub(super) fn decode_info(path: &Path, bytes: &[u8]) -> Result<SaveInfo> {
    #[derive(Deserialize)]
    struct Head {
        #[serde(rename = "format")]
        _format: u64,
        #[serde(default)]
        info: SaveInfo,
    }
    Ok(parse_json::<Head>(path, &String::from_utf8_lossy(bytes))?.info)
}

/// Whether a file is text that was never a save.
pub(super) fn is_foreign(bytes: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(bytes) else {
        return false;
    };
    let mut after_key = text.split("\"format\"").skip(1);
    let has_format = after_key.any(|rest| {
        let value = rest.trim_start_matches([':', ' ']);
        value.starts_with(|first: char| first.is_ascii_digit())
    });
    // A crash can leave a file empty, or full of zeros.
    !has_format && text.contains(|c: char| c != '\0' && !c.is_whitespace())
}

/// Leaves out white space, so that a change of line ends or of indentation is no damage.
struct Checksum {
    hasher: Hasher,
    size: usize,
}

impl Checksum {
    fn new(version: u32) -> Self {
        let mut hasher = Hasher::new();
        hasher.update(&version.to_le_bytes());
        Self { hasher, size: 0 }
    }

    fn finish(self) -> String {
        format!("{:08x}", self.hasher.finalize())
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for word in bytes.split(u8::is_ascii_whitespace) {
            self.hasher.update(word);
        }
        self.size += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Indents only the outer levels. Indenting every number would make a save ten times as large.
#[derive(Default)]
struct Lines {
    depth: usize,
    is_empty: bool,
}

impl Lines {
    fn open(&mut self, to: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        to.write_all(bracket)
    }

    fn item(&mut self, to: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        to.write_all(if is_first { b"" } else { b"," })?;
        self.new_line(to, self.depth)
    }

    fn close(&mut self, to: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            self.new_line(to, self.depth - 1)?;
        }
        self.depth -= 1;
        to.write_all(bracket)
    }

    fn new_line(&self, to: &mut (impl Write + ?Sized), indent: usize) -> io::Result<()> {
        if self.depth > INDENTED_LEVELS {
            return Ok(());
        }
        write!(to, "\n{:1$}", "", 2 * indent)
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.open(to, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.item(to, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.close(to, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.open(to, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.item(to, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        to.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.close(to, b"}")
    }
}
