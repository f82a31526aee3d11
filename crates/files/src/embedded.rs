use crate::walk::is_hidden;
use include_dir::Dir;
use std::fmt;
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

    pub(crate) fn get(self, path: &Path) -> Option<&'static [u8]> {
        Some(self.0.get_file(path)?.contents())
    }

    /// The files in `root` and its subfolders, relative to it.
    pub(crate) fn files_under(self, root: &Path) -> Vec<PathBuf> {
        let (mut files, mut folders) = (Vec::new(), vec![self.0]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let inside = folder
                .files()
                .filter_map(|file| file.path().strip_prefix(root).ok());
            files.extend(
                inside
                    .filter(|path| path.file_name().is_some() && !is_hidden(path))
                    .map(Path::to_owned),
            );
        }
        files
    }
}

// Deriving would list every file.
impl fmt::Debug for EmbeddedAssets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EmbeddedAssets").finish_non_exhaustive()
    }
}
