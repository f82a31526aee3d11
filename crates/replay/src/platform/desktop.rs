//! Replay files on disk, and variables from the environment.

use njin_core::Result;
use std::{ffi::OsString, fs, io, path::Path};

pub(crate) use njin_files::write_atomic as replace;
pub(crate) use std::{fs::File, path::absolute};

pub(crate) fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name)
}

pub(crate) fn open(path: &Path) -> Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err("it is not a file".into());
    }
    Ok(File::open(path)?)
}

pub(crate) fn create(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create(path)
}
