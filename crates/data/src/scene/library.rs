//! Loads the prefabs that a file uses, and checks the limits before any is expanded.

use super::document::{self, Document, Entry, PREFABS, Prefab};
use crate::value::{ValueError, unknown};
use njin_app::{Assets, Context, Handle};
use njin_core::{Error, Result};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

const MAX_NESTING: usize = 16;
const MAX_ENTITIES: usize = 100_000;

/// The size of an entry once its prefabs are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    entities: usize,
    nesting: usize,
}

/// The prefabs that one scene or entity uses.
#[derive(Clone, Default)]
pub(super) struct Library {
    /// Each is measured once, however often it is used.
    prefabs: BTreeMap<String, (Rc<Document>, Size)>,
    /// The prefabs being measured, outermost first.
    chain: Vec<String>,
    /// A new version that is being checked, in place of the one in the cache.
    edited: Option<Rc<Document>>,
    handles: Vec<(Handle<Prefab>, PathBuf)>,
}

impl Library {
    /// Runs `work` with a new library. If it fails, its prefabs are unloaded, so that a fixed file is
    /// read again. Those that are in use stay, if hot reload keeps them up to date.
    pub(super) fn with<T>(
        ctx: &mut Context,
        work: impl FnOnce(&mut Context, &mut Self) -> Result<T>,
    ) -> Result<(T, Self)> {
        let mut library = Self::default();
        let outcome = work(ctx, &mut library);
        let assets = &mut ctx.assets;
        for (handle, path) in std::mem::take(&mut library.handles) {
            match assets.try_get(handle) {
                Some(prefab) if outcome.is_ok() => prefab.is_used.set(true),
                Some(prefab) if prefab.is_used.get() && assets.is_watching() => {}
                _ => assets.unload(path),
            }
        }
        Ok((outcome?, library))
    }

    pub(super) fn with_override(document: &Rc<Document>) -> Self {
        Self {
            edited: Some(document.clone()),
            ..Self::default()
        }
    }

    pub(super) fn uses(&self, file: &Path) -> bool {
        self.prefabs.values().any(|(prefab, _)| prefab.file == file)
    }

    /// Keeps the prefabs in the cache from now on, since live entities use them.
    pub(super) fn mark_used(&mut self, assets: &Assets) {
        for (handle, _) in std::mem::take(&mut self.handles) {
            assets
                .try_get(handle)
                .inspect(|prefab| prefab.is_used.set(true));
        }
    }

    /// A prefab that has been loaded.
    pub(super) fn get(&self, name: &str) -> &Document {
        &self.prefabs[name].0
    }

    pub(super) fn load_for_scene(&mut self, assets: &mut Assets, scene: &Document) -> Result {
        self.add_children(assets, scene, &scene.root, Size::default())
            .map(drop)
    }

    pub(super) fn load_prefab(&mut self, assets: &mut Assets, name: &str) -> Result {
        self.prefab(assets, name, &Error::from).map(drop)
    }

    pub(super) fn load_for_entry(&mut self, assets: &mut Assets, file: &Document) -> Result {
        self.entry(assets, file, &file.root).map(drop)
    }

    /// `locate` makes an error that names the place which uses the prefab.
    fn prefab(
        &mut self,
        assets: &mut Assets,
        name: &str,
        locate: &dyn Fn(String) -> Error,
    ) -> Result<Size> {
        let known = self.prefabs.get(name).map(|(_, size)| *size);
        let chain = || format!("{} -> {name}", self.chain.join(" -> "));
        if self.chain.iter().any(|outer| outer == name) {
            return Err(locate(format!("a prefab contains itself: {}", chain())));
        }
        if self.chain.len() + known.map_or(1, |size| size.nesting) > MAX_NESTING {
            return Err(locate(format!(
                "prefabs nest more than {MAX_NESTING} deep: {}",
                chain()
            )));
        }
        if let Some(size) = known {
            return Ok(size);
        }
        let path = document::path(PREFABS, name);
        let handle = assets.load::<Prefab>(&path).map_err(|error| {
            if assets.exists(&path) {
                error
            } else {
                locate(unknown("prefab", name, document::names(assets, PREFABS)))
            }
        })?;
        let prefab = match &self.edited {
            Some(edited) if edited.file == path => edited.clone(),
            _ => assets.get(handle).document.borrow().clone(),
        };
        self.handles.push((handle, path));
        self.chain.push(name.into());
        let mut size = self.entry(assets, &prefab, &prefab.root)?;
        self.chain.pop();
        size.nesting += 1;
        self.prefabs.insert(name.into(), (prefab, size));
        Ok(size)
    }

    fn entry(&mut self, assets: &mut Assets, file: &Document, entry: &Entry) -> Result<Size> {
        let locate = |message| file.error(&entry.at, ValueError::new(message).under("prefab"));
        let own = match &entry.prefab {
            Some(name) => self.prefab(assets, name, &locate)?,
            None => Size {
                entities: 1,
                nesting: 0,
            },
        };
        self.add_children(assets, file, entry, own)
    }

    fn add_children(
        &mut self,
        assets: &mut Assets,
        file: &Document,
        entry: &Entry,
        mut size: Size,
    ) -> Result<Size> {
        for child in &entry.children {
            let more = self.entry(assets, file, child)?;
            size.entities += more.entities;
            size.nesting = size.nesting.max(more.nesting);
            if size.entities > MAX_ENTITIES {
                let message = format!("with this the file makes more than {MAX_ENTITIES} entities");
                return Err(file.error(&child.at, ValueError::new(message)));
            }
        }
        Ok(size)
    }
}
