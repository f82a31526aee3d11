//! The header around a replay's records, and how both get to and from the disk.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use njin_core::Result;
use njin_files::write_atomic;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::wire::{Reader, Writer};

const MAGIC: &[u8] = b"njinplay";
const VERSION: u64 = 1;
const HEADER: usize = 19;
/// The most bytes of records, unpacked.
const LIMIT: usize = 256 << 20;

/// `body` has been fed the bytes that follow the header.
fn header(packed: bool, length: usize, mut body: crc32fast::Hasher) -> Vec<u8> {
    let mut header = Writer(MAGIC.into());
    header
        .fixed(VERSION, 2)
        .byte(packed.into())
        .fixed(length as u64, 4);
    body.update(&header.0);
    header.fixed(body.finalize().into(), 4);
    header.0
}

fn header_of(packed: bool, body: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(body);
    header(packed, body.len(), checksum)
}

/// The records of a file, unpacked.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err("it is not a file".into());
    }
    let (file, mut head, mut body) = (File::open(path)?, Vec::new(), Vec::new());
    (&file).take(HEADER as u64).read_to_end(&mut head)?;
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
    let (version, packed, length) = (fields.fixed(2)?, fields.byte()? == 1, fields.fixed(4)?);
    if version > VERSION {
        let formats = format!("format {version}, and this game reads {VERSION}");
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
    if header_of(packed, &body) != head {
        return Err("it is damaged: its checksum does not match".into());
    }
    if !packed {
        return Ok(body);
    }
    let unpacked = decompress_to_vec_with_limit(&body, LIMIT);
    Ok(unpacked
        .map_err(|_| format!("it is damaged: it does not unpack to {LIMIT} bytes or less"))?)
}

/// A recording under way. After each commit the file on disk is a whole replay, so that a kill or
/// an abort loses nothing that was committed.
#[derive(Debug)]
pub(crate) struct Spool {
    pub(crate) records: Writer,
    path: PathBuf,
    /// `None` once it is closed or has failed.
    file: Option<File>,
    committed: usize,
    checksum: crc32fast::Hasher,
    failure: Option<String>,
}

impl Spool {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        // The game may change its working directory before the file is packed.
        let path = std::path::absolute(path)?;
        if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a file"));
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(Self {
            file: Some(File::create(&path)?),
            records: Writer::default(),
            committed: 0,
            checksum: crc32fast::Hasher::new(),
            failure: None,
            path,
        })
    }

    /// A failure ends the recording but not the game, and [`close`](Self::close) returns it.
    pub(crate) fn commit(&mut self) {
        if let Err(error) = self.append() {
            self.give_up(error);
        }
    }

    pub(crate) fn give_up(&mut self, cause: impl std::fmt::Display) {
        if self.file.take().is_some() {
            let failure = format!("the recording {} stops early: {cause}", self.path.display());
            tracing::error!("{failure}");
            self.failure = Some(failure);
        }
    }

    fn append(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            self.records.0.clear();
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
        file.rewind()?;
        file.write_all(&header(false, length, self.checksum.clone()))
    }

    /// Commits the rest, and replaces the file with a packed one.
    pub(crate) fn close(&mut self) -> Result {
        self.commit();
        if self.file.take().is_some() {
            let body = compress_to_vec(&self.records.0, 6);
            if body.len() < self.committed {
                let packed = [header_of(true, &body), body].concat();
                // The file is whole as it is.
                if let Err(error) = write_atomic(&self.path, packed) {
                    tracing::warn!("the recording stays unpacked: {error}");
                }
            }
        }
        self.failure
            .take()
            .map_or(Ok(()), |failure| Err(failure.into()))
    }
}
