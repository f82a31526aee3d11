//! Reads a file that was dropped on the window.

use njin_input::{DroppedFile, InputEvent};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// The files among `earlier`, the frame's events so far, count towards the size limit.
pub(super) fn read(path: &Path, earlier: &[InputEvent]) -> DroppedFile {
    let sizes = earlier.iter().map(|event| match event {
        InputEvent::FileDropped(file) => file.bytes().map_or(0, <[u8]>::len),
        _ => 0,
    });
    let room = DroppedFile::SIZE_LIMIT.saturating_sub(sizes.sum());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match read_at_most(path, room as u64) {
        Ok(Some(bytes)) => DroppedFile::new(&name, bytes),
        Ok(None) => DroppedFile::too_large(&name),
        Err(cause) => DroppedFile::unreadable(&name, &cause.to_string()),
    }
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    // Looked at before it is opened, because opening a pipe would block.
    let entry = fs::metadata(path)?;
    if !entry.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if entry.len() > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(entry.len() as usize);
    // It may have grown since.
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_are_dropped_together_share_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let mut events = Vec::new();
        for (size, fits) in [(DroppedFile::SIZE_LIMIT - 1, true), (2, false), (1, true)] {
            let path = folder.path().join("map.tmx");
            File::create(&path).unwrap().set_len(size as u64).unwrap();
            let file = read(&path, &events);
            assert_eq!(file.bytes().map(<[u8]>::len).ok(), fits.then_some(size));
            events.push(InputEvent::FileDropped(file));
        }
    }
}
