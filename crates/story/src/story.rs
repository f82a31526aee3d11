//! A compiled story, and loading one.

mod choices;
mod conditions;
mod escapes;
mod parameters;
pub(crate) mod patches;
mod precedence;
mod source;

use njin_app::{Asset, Assets, Loader};
use njin_core::Result;
use njin_files::{AssetKey, parse_json};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, path::Path, sync::Arc};

/// An Ink story, ready to be told by a [`Dialogue`](crate::Dialogue). Cloning it is cheap.
#[derive(Clone)]
pub struct Story(pub(crate) Arc<Script>);

pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) json: String,
    /// Each `EXTERNAL` function, with whether the story has one of its own to fall back on.
    pub(crate) externals: BTreeMap<String, bool>,
    pub(crate) knots: BTreeSet<String>,
    /// The file and line of each knot, if the story came from source.
    places: BTreeMap<String, String>,
}

impl Story {
    /// Compiles Ink source that has no `INCLUDE`. In a game, use [`StoryAssets::story`].
    pub fn from_ink(source: &str) -> Result<Self> {
        Self::compile("story.ink", source, &mut |_| {
            Err("only an asset can include a file".into())
        })
    }

    /// Reads a story that Inky or another compiler has exported.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::new("story.ink.json", json.into(), BTreeMap::new())
    }

    fn compile(
        name: &str,
        source: &str,
        read: &mut dyn FnMut(&str) -> Result<String>,
    ) -> Result<Self> {
        let source = source::Source::gather(name, source, read)?;
        let story = Self::new(name, source.compile()?, source.knots());
        story.map_err(|error| format!("{error}; if Inky accepts it, {}", source::ADVICE).into())
    }

    fn new(name: &str, json: String, places: BTreeMap<String, String>) -> Result<Self> {
        let mut json = json.trim_start_matches('\u{feff}').to_owned();
        let mut tree: Value = parse_json(Path::new(name), &json)?;
        let named = tree["root"]
            .as_array()
            .and_then(|root| root.last()?.as_object());
        let knots: BTreeSet<_> = named
            .into_iter()
            .flat_map(|it| it.keys().cloned())
            .collect();
        let (mut externals, mut pending) = (BTreeMap::new(), vec![&tree]);
        let (mut referred, mut renamed) = (BTreeSet::new(), 0);
        while let Some(value) = pending.pop() {
            referred.extend(value["^var"].as_str().map(String::from));
            if let Some(function) = value["x()"].as_str() {
                externals.insert(function.into(), knots.contains(function));
            }
            pending.extend(value.as_array().into_iter().flatten());
            pending.extend(value.as_object().into_iter().flat_map(|it| it.values()));
        }
        externals.remove(patches::AT_LINE_TAG);
        if let Some(root) = tree.get_mut("root") {
            parameters::rename(root, &referred, &mut renamed);
        }
        if patches::mark_line_tags(&mut tree) || renamed > 0 {
            json = tree.to_string();
        }
        let story = Self(Arc::new(Script {
            name: name.into(),
            json,
            externals,
            knots,
            places,
        }));
        crate::dialogue::check(&story)?;
        Ok(story)
    }

    /// The start of an error's message: the file, and the line of the knot that `path` is in.
    pub(crate) fn place(&self, path: &str) -> String {
        let knot = path
            .split('.')
            .next()
            .filter(|knot| self.0.knots.contains(*knot));
        let file = knot
            .and_then(|knot| self.0.places.get(knot))
            .unwrap_or(&self.0.name);
        knot.map_or_else(
            || file.clone(),
            |knot| format!("{file}: in or after {knot}"),
        )
    }
}

impl PartialEq for Story {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.json == other.0.json
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Story").field(&self.0.name).finish()
    }
}

impl Serialize for Story {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.0.name, &self.0.json).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Story {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, json): (String, String) = Deserialize::deserialize(deserializer)?;
        Self::new(&name, json, BTreeMap::new()).map_err(D::Error::custom)
    }
}

impl Asset for Story {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let text =
            |bytes| String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text; save it as UTF-8");
        let (name, own) = (AssetKey::new(loader.path()).to_string(), text(bytes)?);
        if name.to_lowercase().ends_with(".json") {
            return Self::new(&name, own, BTreeMap::new());
        }
        Self::compile(&name, &own, &mut |path| Ok(text(loader.read(path)?)?))
    }
}

/// Loading stories, as a method of [`Assets`].
pub trait StoryAssets: crate::sealed::Sealed {
    /// An `.ink` file with those that it includes, or an `.ink.json` file. An error gives the file and the line.
    fn story(&mut self, path: impl AsRef<Path>) -> Result<Story>;
}

impl StoryAssets for Assets {
    fn story(&mut self, path: impl AsRef<Path>) -> Result<Story> {
        self.load::<Story>(path)
            .map(|handle| self.get(handle).clone())
    }
}
