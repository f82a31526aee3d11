//! The text of a scene file or a prefab, as entries that know where they were written.

use crate::value::{Step, Table, Value, ValueError, key_of, unknown};
use njin_app::{Asset, Assets, Loader};
use njin_core::{Error, Result};
use njin_files::{ParseError, parse_toml};
use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
};
use toml::de::DeValue;

pub(super) const SCENES: &str = "scenes";
pub(super) const PREFABS: &str = "prefabs";

pub(super) fn path(folder: &str, name: &str) -> PathBuf {
    format!("{folder}/{name}.toml").into()
}

/// The inverse of [`path`].
pub(super) fn name(folder: &str, path: &Path) -> Option<String> {
    let inside = njin_files::path_text(path.strip_prefix(folder).ok()?);
    inside.strip_suffix(".toml").map(String::from)
}

pub(super) fn names(assets: &Assets, folder: &str) -> Vec<String> {
    let paths = assets.list(folder);
    paths.iter().filter_map(|path| name(folder, path)).collect()
}

/// One entity, as written.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) at: Vec<Step>,
    pub(super) name: Option<String>,
    pub(super) prefab: Option<String>,
    pub(super) components: Table,
    pub(super) children: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) file: PathBuf,
    text: String,
    /// A prefab's entity. A scene's entities are its children.
    pub(super) root: Entry,
    pub(super) state: Table,
}

/// A parsed prefab, as the asset cache holds it.
pub(super) struct Prefab {
    /// The last good version.
    pub(super) document: RefCell<Rc<Document>>,
    /// Whether it has been spawned successfully.
    pub(super) is_used: Cell<bool>,
}

impl Asset for Prefab {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let prefab = Document::prefab(loader.path(), String::from_utf8(bytes)?)?;
        Ok(Self {
            document: RefCell::new(Rc::new(prefab)),
            is_used: Cell::new(false),
        })
    }

    /// Checking a new version takes the whole context, so `reload` does it on the event.
    fn reload(&mut self, _: Vec<u8>, _: &mut Loader) -> Result {
        Ok(())
    }
}

/// A placeholder in the asset cache, so that a scene's file is watched. Entering the scene reads the
/// file again.
pub(super) struct SceneFile;

impl Asset for SceneFile {
    fn load(_: Vec<u8>, _: &mut Loader) -> Result<Self> {
        Ok(Self)
    }
}

impl Document {
    pub(super) fn prefab(file: &Path, text: String) -> Result<Self> {
        let (mut prefab, table) = Self::parse(file, text)?;
        prefab.root = prefab.entry(Vec::new(), table)?;
        Ok(prefab)
    }

    pub(super) fn scene(file: &Path, text: String) -> Result<Self> {
        let (mut scene, table) = Self::parse(file, text)?;
        for (key, value) in table {
            let at = [key.as_str().into()];
            match (key.as_str(), value) {
                ("entity", list) => scene.root.children = scene.entries(&at, list)?,
                ("state", Value::Table(state)) => scene.state = state,
                ("state", _) => return Err(scene.error(&at, ValueError::new("expected a table"))),
                _ => {
                    let message = unknown("key", &key, ["entity", "state"]);
                    return Err(scene.error(&at, ValueError::new(message)));
                }
            }
        }
        Ok(scene)
    }

    /// An entry that is in no TOML file. Its errors name only the key, and the caller adds the file.
    pub(super) fn of_entry(prefab: Option<&str>, components: Table) -> Self {
        let mut entry = Self::default();
        (entry.root.prefab, entry.root.components) = (prefab.map(String::from), components);
        entry
    }

    /// Adds the file, line and key to an error under `at`.
    pub(super) fn error(&self, at: &[Step], error: ValueError) -> Error {
        if self.file.as_os_str().is_empty() {
            return error.into();
        }
        let path = [at, &error.path].concat();
        let (offset, key) = (self.offset(&path), key_of(&path));
        ParseError::at(&self.file, &self.text, offset, key, &error.message).into()
    }

    /// The byte offset of a key. It parses again, so that valid files need not keep spans.
    fn offset(&self, path: &[Step]) -> usize {
        let Ok(root) = toml::de::DeTable::parse(&self.text) else {
            return 0;
        };
        let root = DeValue::Table(root.into_inner());
        let (mut value, mut offset) = (&root, 0);
        for step in path {
            let next = match step {
                Step::Key(key) => value.get(key.as_str()),
                Step::Index(index) => value.get(*index),
            };
            let Some(next) = next else { break };
            (value, offset) = (next.get_ref(), next.span().start);
        }
        offset
    }

    fn parse(file: &Path, text: String) -> Result<(Self, Table)> {
        let table = parse_toml(file, &text)?;
        let document = Self {
            file: file.into(),
            text,
            ..Self::default()
        };
        Ok((document, table))
    }

    fn entries(&self, at: &[Step], list: Value) -> Result<Vec<Entry>> {
        let Value::List(items) = list else {
            let message =
                "expected a list of entities, each under a heading in [[double brackets]]";
            return Err(self.error(at, ValueError::new(message)));
        };
        let entries = items.into_iter().enumerate().map(|(index, item)| {
            let at = [at, &[index.into()]].concat();
            match item {
                Value::Table(table) => self.entry(at, table),
                _ => Err(self.error(&at, ValueError::new("expected a table of components"))),
            }
        });
        entries.collect()
    }

    fn entry(&self, at: Vec<Step>, mut table: Table) -> Result<Entry> {
        let mut text = |key| match table.remove(key) {
            Some(Value::Text(text)) => Ok(Some(text)),
            Some(_) => Err(self.error(&at, ValueError::new("expected a string").under(key))),
            None => Ok(None),
        };
        let (name, prefab) = (text("name")?, text("prefab")?);
        let children = match table.remove("children") {
            Some(list) => self.entries(&[&at[..], &["children".into()]].concat(), list)?,
            None => Vec::new(),
        };
        Ok(Entry {
            at,
            name,
            prefab,
            components: table,
            children,
        })
    }
}
