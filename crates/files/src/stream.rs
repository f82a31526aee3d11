use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// An open asset that can be read in pieces, from any thread. It is not buffered.
#[derive(Debug)]
pub struct AssetStream {
    bytes: Bytes,
    size: u64,
}

#[derive(Debug)]
enum Bytes {
    File(File),
    Embedded(Cursor<&'static [u8]>),
}

impl AssetStream {
    pub(crate) fn new(file: File, size: u64) -> Self {
        Self {
            bytes: Bytes::File(file),
            size,
        }
    }

    pub(crate) fn embedded(bytes: &'static [u8]) -> Self {
        Self {
            bytes: Bytes::Embedded(Cursor::new(bytes)),
            size: bytes.len() as u64,
        }
    }

    /// The asset's size in bytes when it was opened.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Read for AssetStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.bytes {
            Bytes::File(file) => file.read(buffer),
            Bytes::Embedded(cursor) => cursor.read(buffer),
        }
    }
}

impl Seek for AssetStream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        match &mut self.bytes {
            Bytes::File(file) => file.seek(position),
            Bytes::Embedded(cursor) => cursor.seek(position),
        }
    }
}
