//! In a browser, a replay is read from the game's own files, and written to the page, which offers
//! it as a download even after a panic. Variables come from the page's address.

use njin_core::Result;
use njin_files::{AssetSource, AssetStream};
use std::ffi::OsString;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = njin)]
extern "C" {
    #[wasm_bindgen(js_name = variable)]
    fn parameter(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = createFile)]
    fn create_file(name: &str);
    #[wasm_bindgen(js_name = writeFile)]
    fn write_file(name: &str, offset: usize, bytes: &[u8]);
}

pub(crate) fn variable(name: &str) -> Option<OsString> {
    parameter(name).map(Into::into)
}

pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(path.into())
}

pub(crate) fn open(path: &Path) -> Result<AssetStream> {
    Ok(AssetSource::new("").open(path)?)
}

pub(crate) fn create(path: &Path) -> io::Result<File> {
    let name = path
        .file_name()
        .ok_or(io::ErrorKind::InvalidFilename)?
        .to_string_lossy()
        .into_owned();
    create_file(&name);
    Ok(File { name, position: 0 })
}

pub(crate) fn replace(path: &Path, bytes: Vec<u8>) -> io::Result<()> {
    create(path)?.write_all(&bytes)
}

#[derive(Debug)]
pub(crate) struct File {
    name: String,
    position: usize,
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_file(&self.name, self.position, bytes);
        self.position += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(position) = to else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        self.position = position as usize;
        Ok(position)
    }
}
