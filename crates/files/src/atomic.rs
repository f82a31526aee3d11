use crate::{FileError, retry::while_in_use};
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Starts the name of a file that is still being written.
pub(crate) const TEMP_PREFIX: &str = ".njin-draft-";

/// Writes a file so that a crash or a failure leaves the old contents or the new, never a mixture.
///
/// Missing folders are created. A file that is replaced keeps its permissions, and a new one gets those
/// of any other new file. A symbolic link at `path` is replaced, not followed. A process killed while
/// writing leaves a `.njin-draft-*` file in the folder; [`UserFiles`](crate::UserFiles) clears its own.
///
/// On Windows it waits up to a second for a file that another program has open.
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
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    // Dropping it deletes the draft, if that is still there.
    let draft = temp_file_with(folder, bytes, permissions)?.into_temp_path();
    while_in_use(|| fs::rename(&draft, path))
}

/// A temporary file whose bytes have reached the disk.
pub(crate) fn temp_file_with(
    folder: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    // tempfile's own constructor would make the file private to its owner.
    let temp = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .make_in(folder, |name| File::create_new(name))?;
    let mut file = temp.as_file();
    permissions.map_or(Ok(()), |it| file.set_permissions(it))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(temp)
}
