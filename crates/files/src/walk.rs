use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The files in `root` and its subfolders, relative to it, in no order. A missing folder has none.
pub(crate) fn files_under(root: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let entries = match root.join(&folder).read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            entries => entries?,
        };
        for entry in entries {
            let entry = entry?;
            let path = folder.join(entry.file_name());
            if is_hidden(&path) {
                continue;
            }
            // A link to a folder is not followed, since it may lead back here.
            if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if entry.path().is_file() {
                files.push(path);
            }
        }
    }
    Ok(files)
}

/// The names of the files in `folder` itself, in no order.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.path().is_file());
    let names = files.map(|entry| PathBuf::from(entry.file_name()));
    names.filter(|name| !is_hidden(name)).collect()
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.iter()
        .any(|name| name.as_encoded_bytes().starts_with(b"."))
}
