use crate::case::{self, Listing};
use crate::walk::is_hidden;
use include_dir::Dir;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound::{Excluded, Unbounded};
use std::path::{Path, PathBuf};

/// Builds the package's `assets` folder into the executable, as [`EmbeddedAssets`].
///
/// Another folder is named in full: `embed_assets!("$CARGO_MANIFEST_DIR/art")`. Cargo rebuilds when
/// an embedded file changes. For it to notice a new one too, give the package a `build.rs` that
/// prints `cargo::rerun-if-changed=assets`.
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        // The inner macro's output names its crate by a relative path.
        use $crate::include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::EmbeddedAssets::from_macro(&FOLDER)
    }};
}

/// A folder of assets inside the executable, made by [`embed_assets!`].
#[derive(Clone, Copy)]
pub struct EmbeddedAssets(&'static Dir<'static>);

impl EmbeddedAssets {
    #[doc(hidden)]
    pub const fn from_macro(folder: &'static Dir<'static>) -> Self {
        Self(folder)
    }

    pub(crate) fn index(self) -> Index {
        let (mut files, mut pending) = (Vec::new(), vec![self.0]);
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        Index::new("<embedded>", files)
    }
}

/// Finds files in memory without a search through them all.
pub(crate) struct Index {
    /// What a file's path starts with in messages.
    pub(crate) label: &'static Path,
    files: BTreeMap<&'static Path, &'static [u8]>,
    folders: BTreeMap<&'static Path, Listing>,
}

impl Index {
    pub(crate) fn new(
        label: &'static str,
        listed: impl IntoIterator<Item = (&'static Path, &'static [u8])>,
    ) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), BTreeMap::<_, Listing>::new());
        for (path, bytes) in listed {
            files.insert(path, bytes);
            for (folder, name) in path
                .ancestors()
                .filter_map(|it| it.parent().zip(it.file_name()))
            {
                folders.entry(folder).or_default().insert(name.into());
            }
        }
        Self {
            label: Path::new(label),
            files,
            folders,
        }
    }

    pub(crate) fn get(&self, path: &Path) -> Option<&'static [u8]> {
        self.files.get(path).copied()
    }

    /// `path` as it is really spelt, if that differs.
    pub(crate) fn actual_spelling(&self, path: &Path) -> Option<PathBuf> {
        case::actual_spelling(path, |folder, name| self.folders.get(folder)?.find(name))
    }

    /// The files in `root` and its subfolders, relative to it.
    pub(crate) fn files_under(&self, root: &Path) -> Vec<PathBuf> {
        let later = self.files.range::<Path, _>((Excluded(root), Unbounded));
        let inside = later.map_while(|(path, _)| path.strip_prefix(root).ok());
        (inside.filter(|path| !is_hidden(path)).map(Path::to_owned)).collect()
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Index").finish_non_exhaustive()
    }
}

// Deriving would list every file.
impl fmt::Debug for EmbeddedAssets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EmbeddedAssets").finish_non_exhaustive()
    }
}
