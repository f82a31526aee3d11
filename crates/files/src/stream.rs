use std::fmt::Debug;
use std::io::{self, Read, Seek, SeekFrom};

/// An open file, or a cursor over embedded bytes.
pub(crate) trait Reader: Read + Seek + Debug + Send + Sync {}

impl<T: Read + Seek + Debug + Send + Sync> Reader for T {}

/// An open asset that can be read in pieces, from any thread. It is not buffered.
#[derive(Debug)]
pub struct AssetStream {
    pub(crate) reader: Box<dyn Reader>,
    pub(crate) size: u64,
}

impl AssetStream {
    /// The asset's size in bytes when it was opened.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Read for AssetStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for AssetStream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.reader.seek(position)
    }
}
