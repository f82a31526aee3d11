use njin_core::Result;
use std::{fmt, sync::Arc};

/// A file that the player dropped on the window. It has a name and bytes but no path, since a
/// browser and a replay have none to give. Clones are cheap.
///
/// ```
/// # use njin_input::{DroppedFile, Input, InputEvent};
/// # let mut input = Input::new();
/// input.begin_frame(&[InputEvent::FileDropped(DroppedFile::new("note.txt", "hello"))]);
/// let file = &input.dropped_files()[0];
/// assert_eq!((file.name(), file.bytes()?), ("note.txt", &b"hello"[..]));
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct DroppedFile(Arc<(String, Result<Vec<u8>, String>)>);

impl DroppedFile {
    /// 32 MiB: the most bytes that are read, of all the files that are dropped together.
    pub const SIZE_LIMIT: usize = 32 << 20;

    /// A file with these bytes. Over the limit, it is [too large](Self::too_large).
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        match bytes.into() {
            bytes if bytes.len() > Self::SIZE_LIMIT => Self::too_large(name),
            bytes => Self(Arc::new((name.into(), Ok(bytes)))),
        }
    }

    /// A file that was not read because of the [limit](Self::SIZE_LIMIT).
    pub fn too_large(name: &str) -> Self {
        let limit = Self::SIZE_LIMIT >> 20;
        Self::unreadable(name, &format!("a drop may hold {limit} MiB at most"))
    }

    /// A file that could not be read, for this cause.
    pub fn unreadable(name: &str, cause: &str) -> Self {
        Self(Arc::new((name.into(), Err(cause.into()))))
    }

    /// Its name, with the extension and without the folder.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// What it holds. It is an error if it is too large, a folder or unreadable.
    pub fn bytes(&self) -> Result<&[u8]> {
        let bytes = self.0.1.as_deref();
        bytes.map_err(|cause| format!("cannot read {}: {cause}", self.name()).into())
    }

    /// Why it could not be read, without its name.
    pub fn problem(&self) -> Option<&str> {
        self.0.1.as_ref().err().map(String::as_str)
    }
}

impl fmt::Debug for DroppedFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, contents) = &*self.0;
        let size = contents.as_ref().map(Vec::len);
        let mut tuple = f.debug_tuple("DroppedFile");
        tuple.field(name).field(&size).finish()
    }
}
