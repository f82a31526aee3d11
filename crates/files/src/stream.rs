use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

/// An open asset that can be read in pieces, from any thread. It is not buffered.
#[derive(Debug)]
pub struct AssetStream {
    file: File,
    size: u64,
}

impl AssetStream {
    pub(crate) fn new(file: File, size: u64) -> Self {
        Self { file, size }
    }

    /// The asset's size in bytes when it was opened.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Read for AssetStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for AssetStream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
