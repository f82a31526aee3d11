//! Where a browser keeps a game's files and the player's.

use crate::case::{self, Listing};
use crate::{FileError, Storage, UserFiles, embedded::Index};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = njin, js_name = fileNames)]
    fn file_names() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_namespace = njin, js_name = takeFile)]
    fn take_file(path: &str) -> Vec<u8>;
}

/// What the page downloaded before `main` ran. A page that `cargo njin` did not make has nothing.
pub(crate) fn downloaded_files() -> Option<Arc<Index>> {
    static FILES: LazyLock<Arc<Index>> = LazyLock::new(|| {
        let files = file_names().unwrap_or_default().into_iter().map(|name| {
            let bytes = take_file(&name);
            (Path::new(&*name.leak()), &*bytes.leak())
        });
        Arc::new(Index::new("", files))
    });
    Some(FILES.clone())
}

pub(crate) fn user_files(id: &str) -> Option<UserFiles> {
    // Encoded, so that the game `a` does not list the files of the game `a/b`.
    let prefix = format!("njin/{}/", js_sys::encode_uri_component(id));
    Some(UserFiles::with_storage(LocalStorage { prefix }))
}

/// Each file is an item whose characters are its bytes. IndexedDB holds more, but could not tell
/// the caller that a write has failed.
#[derive(Debug)]
struct LocalStorage {
    prefix: String,
}

/// Where storage is forbidden nothing has been stored, so only a write is an error.
fn store() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

impl LocalStorage {
    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn names(&self) -> Vec<String> {
        let keys =
            store().map(|store| js_sys::Object::keys(store.unchecked_ref::<js_sys::Object>()));
        let keys = keys.into_iter().flatten();
        keys.filter_map(|key| Some(key.as_string()?.strip_prefix(&self.prefix)?.into()))
            .collect()
    }
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        let item = store().and_then(|store| store.get_item(&self.key(name)).ok()?);
        let bytes = item.map(|text| text.chars().map(u8::try_from).collect::<Result<_, _>>());
        bytes
            .transpose()
            .map_err(|_| FileError::read(name, "another program has changed it"))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let store = store().ok_or_else(|| {
            FileError::write(name, "the browser does not let this page store anything")
        })?;
        let text: String = bytes.iter().copied().map(char::from).collect();
        store.set_item(&self.key(name), &text).map_err(|error| {
            let error: web_sys::DomException = error.unchecked_into();
            match error.name().as_str() {
                "QuotaExceededError" => {
                    FileError::write(name, "the browser's storage for this site is full")
                }
                _ => FileError::write(name, error.message()),
            }
        })
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        let removed = store().map_or(Ok(()), |store| store.remove_item(&self.key(name)));
        removed.map_err(|_| FileError::write(name, "the browser refused to remove it"))
    }

    fn list(&self, prefix: &str) -> Result<Vec<String>, FileError> {
        let mut names = self.names();
        names.retain(|name| name.starts_with(prefix));
        Ok(names)
    }

    fn actual_spelling(&self, name: &str) -> Option<PathBuf> {
        let names = self.names();
        case::actual_spelling(Path::new(name), |folder, part| {
            let inside = names
                .iter()
                .filter_map(|name| Path::new(name).strip_prefix(folder).ok()?.iter().next());
            inside.map(Into::into).collect::<Listing>().find(part)
        })
    }
}
