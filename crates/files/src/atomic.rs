use crate::FileError;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// How the name of a file that is still being written starts.
pub(crate) const DRAFT_PREFIX: &str = ".njin-draft-";

/// Writes a file so that a crash or a failure leaves the old contents or the new, never a mixture.
///
/// Missing folders are created. A file that is replaced keeps its permissions, and a new one gets those
/// of any other new file. A symbolic link at `path` is replaced, not followed. A process killed while
/// writing leaves a `.njin-draft-*` file in the folder; [`UserFiles`](crate::UserFiles) clears its own.
pub fn write_atomic(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = path.as_ref();
    replace(path, bytes.as_ref()).map_err(|cause| FileError::Write {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename is atomic only within one file system, hence the same folder.
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    // tempfile's own constructor would make the file private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(path)?;
    Ok(())
}
