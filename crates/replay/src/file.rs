//! A replay file's header, and reading and writing the file.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use njin_core::Result;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::platform::{self, File};
use crate::wire::{Reader, Writer};

const MAGIC: &[u8] = b"njinplay";
const FORMAT: u64 = 3;
const HEADER: usize = 19;
/// The most bytes of records, unpacked.
const LIMIT: usize = 256 << 20;

/// The bits of the header's flags.
const PACKED: u8 = 1;
pub(crate) const STOPPED_EARLY: u8 = 2;
pub(crate) const DEBUG_KEYS: u8 = 4;

/// `body` has been fed the bytes that follow the header.
fn header(format: u64, flags: u8, length: usize, mut body: crc32fast::Hasher) -> Vec<u8> {
    let mut header = Writer(MAGIC.into());
    header.fixed(format, 2).byte(flags).fixed(length as u64, 4);
    body.update(&header.0);
    header.fixed(body.finalize().into(), 4);
    header.0
}

fn header_of(format: u64, flags: u8, body: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(body);
    header(format, flags, body.len(), checksum)
}

pub(crate) struct Contents {
    pub(crate) format: u64,
    pub(crate) flags: u8,
    /// Unpacked.
    pub(crate) body: Vec<u8>,
}

pub(crate) fn read(path: &Path) -> Result<Contents> {
    let (mut file, mut head, mut body) = (platform::open(path)?, Vec::new(), Vec::new());
    (&mut file).take(HEADER as u64).read_to_end(&mut head)?;
    if head.is_empty() {
        return Err("it is empty".into());
    }
    if head.iter().zip(MAGIC).any(|(own, magic)| own != magic) {
        return Err("it is not an njin replay".into());
    }
    if head.len() < HEADER {
        return Err("it is truncated: it ends inside its header".into());
    }
    let mut fields = Reader(&head[MAGIC.len()..]);
    let (format, flags, length) = (fields.fixed(2)?, fields.byte()?, fields.fixed(4)?);
    if format > FORMAT {
        let formats = format!("format {format}, and this game reads up to {FORMAT}");
        return Err(format!("it is from a newer version of njin: {formats}").into());
    }
    if length > LIMIT as u64 {
        return Err(format!("it claims {length} bytes, over the limit of {LIMIT}").into());
    }
    // What follows the committed length was being written when the game was killed.
    let found = file.take(length).read_to_end(&mut body)?;
    if (found as u64) < length {
        let (found, whole) = (HEADER + found, HEADER as u64 + length);
        return Err(format!("it is truncated: {found} of its {whole} bytes are there").into());
    }
    if format == 0 || header_of(format, flags, &body) != head {
        return Err("it is damaged: its checksum does not match".into());
    }
    if flags & PACKED != 0 {
        body = decompress_to_vec_with_limit(&body, LIMIT)
            .map_err(|_| format!("it is damaged: it does not unpack to {LIMIT} bytes or less"))?;
    }
    Ok(Contents {
        format,
        flags,
        body,
    })
}

/// Writes a recording. After each commit the file on disk is a complete replay, so a kill or an
/// abort loses nothing that was committed.
#[derive(Debug, Default)]
pub(crate) struct ReplayWriter {
    pub(crate) records: Writer,
    pub(crate) flags: u8,
    path: PathBuf,
    /// Whether `open` has been called. Until then the records stay in memory.
    opened: bool,
    /// `None` again once it is closed or has failed.
    file: Option<File>,
    committed: usize,
    checksum: crc32fast::Hasher,
    failure: Option<String>,
}

impl ReplayWriter {
    /// Leaves the disk alone until [`open`](Self::open).
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        Ok(Self {
            // The game may change its working directory before the file is packed.
            path: platform::absolute(path)?,
            ..Self::default()
        })
    }

    /// Replaces what the file holds with the records so far.
    pub(crate) fn open(&mut self) -> io::Result<()> {
        (self.file, self.opened) = (Some(platform::create(&self.path)?), true);
        self.append().inspect_err(|_| self.file = None)
    }

    /// A failure ends the recording but not the game, and [`close`](Self::close) returns it.
    pub(crate) fn commit(&mut self) {
        if let Err(error) = self.append() {
            self.give_up(error);
        }
    }

    pub(crate) fn give_up(&mut self, cause: impl std::fmt::Display) {
        if self.file.is_some() {
            self.flags |= STOPPED_EARLY;
            // Rewriting the header needs no new space, so it works on a full disk. If it fails too,
            // the first cause is still the one reported.
            _ = self.write_header();
            self.file = None;
            let failure = format!("the recording {} stops early: {cause}", self.path.display());
            tracing::error!("{failure}");
            self.failure = Some(failure);
        }
    }

    fn append(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            if self.opened {
                self.records.0.clear();
            }
            return Ok(());
        };
        let (new, length) = (&self.records.0[self.committed..], self.records.0.len());
        if length > LIMIT {
            return Err(io::Error::other(format!("the limit is {LIMIT} bytes")));
        }
        file.seek(SeekFrom::Start((HEADER + self.committed) as u64))?;
        file.write_all(new)?;
        self.checksum.update(new);
        self.committed = length;
        self.write_header()
    }

    fn write_header(&mut self) -> io::Result<()> {
        let header = header(FORMAT, self.flags, self.committed, self.checksum.clone());
        self.file.iter_mut().try_for_each(|file| {
            file.rewind()?;
            file.write_all(&header)
        })
    }

    /// Commits the rest, and replaces the file with a packed one.
    pub(crate) fn close(&mut self) -> Result {
        self.commit();
        if self.file.take().is_some() {
            let body = compress_to_vec(&self.records.0, 6);
            if body.len() < self.committed {
                let packed = [header_of(FORMAT, self.flags | PACKED, &body), body].concat();
                // The unpacked file is complete, so a failure here loses nothing.
                if let Err(error) = platform::replace(&self.path, packed) {
                    tracing::warn!("the recording stays unpacked: {error}");
                }
            }
        }
        self.failure
            .take()
            .map_or(Ok(()), |failure| Err(failure.into()))
    }
}
