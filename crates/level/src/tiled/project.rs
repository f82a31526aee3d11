//! The `.tiled-project` file, which defines the classes. A map does not name it, so it is looked for.

use super::{
    beside, parse,
    properties::{RawProperties, TypedProperty},
    text_of,
    xml::Element,
};
use njin_app::{Assets, Loader};
use njin_core::Result;
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
    rc::Rc,
};

const SUFFIX: &str = ".tiled-project";

/// Its classes by name. Two may share one if their uses differ.
#[derive(Default)]
pub(super) struct Project(BTreeMap<String, Vec<Rc<Class>>>);

pub(super) struct Class {
    /// The file that defines it.
    pub file: PathBuf,
    /// Such as `object` and `layer`. Tiled 1.8 names none, which allows all.
    uses: Option<Vec<String>>,
    pub defaults: RawProperties,
    pub types: BTreeMap<String, TypedProperty>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    #[serde(skip)]
    path: PathBuf,
    folders: Vec<String>,
    property_types: Vec<PropertyType>,
    object_types_file: String,
}

/// An enum needs nothing from here: maps and members hold its values as text or as numbers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    use_as: Option<Vec<String>>,
    members: Vec<TypedProperty>,
}

/// What a class was for objects and tiles before Tiled 1.9.
#[derive(Deserialize)]
struct ObjectType {
    name: String,
    #[serde(default)]
    properties: RawProperties,
}

impl Project {
    /// The project of the map that is being loaded; an empty one if it has none.
    pub(super) fn find(loader: &mut Loader) -> Result<Self> {
        let Some(file) = ProjectFile::find(loader)? else {
            return Ok(Self::default());
        };
        let project = Self::read(loader, &file)?;
        if file.path.starts_with("..") && !loader.path().starts_with("..") && !project.0.is_empty()
        {
            let (map, file) = (loader.path().display(), file.path.display());
            tracing::warn!(
                "{map}: its classes are in {file}, which will not ship with the game: move it into the asset folder"
            );
        }
        Ok(project)
    }

    /// The class of this name for the first of `uses` that has one.
    pub(super) fn class(&self, name: &str, uses: &[&str]) -> Option<Rc<Class>> {
        let same_name = self.0.get(name)?;
        let found = uses.iter().find_map(|wanted| {
            let allows = |own: &Vec<String>| own.iter().any(|own| own == wanted);
            same_name
                .iter()
                .find(|class| class.uses.as_ref().is_none_or(allows))
        });
        found.cloned()
    }

    fn read(loader: &mut Loader, file: &ProjectFile) -> Result<Self> {
        let mut project = Self::default();
        let mut add = |name: &str, class| {
            project
                .0
                .entry(name.into())
                .or_default()
                .push(Rc::new(class))
        };
        let path = beside(&file.path, &file.object_types_file);
        // Tiled names this file whether or not it has ever been written.
        if !file.object_types_file.is_empty() && loader.assets.exists(&path) {
            for old in parse(&path, &loader.read(&path)?, "objecttypes", object_types)? {
                let class = Class {
                    file: path.clone(),
                    uses: Some(vec!["object".into(), "tile".into()]),
                    defaults: old.properties,
                    types: BTreeMap::new(),
                };
                add(&old.name, class);
            }
        }
        for own in file.property_types.iter().filter(|own| own.kind == "class") {
            let mut class = Class {
                file: file.path.clone(),
                uses: own.use_as.clone(),
                defaults: RawProperties::default(),
                types: BTreeMap::new(),
            };
            for member @ TypedProperty { name, .. } in &own.members {
                let default = member.written().map_err(|cause| {
                    format!(
                        "{}: class {:?}: {name:?}: {cause}",
                        file.path.display(),
                        own.name
                    )
                })?;
                class.defaults.0.insert(name.clone(), default);
                class.types.insert(name.clone(), member.clone());
            }
            add(&own.name, class);
        }
        Ok(project)
    }
}

fn object_types(xml: &Element) -> Result<Vec<ObjectType>> {
    let each = xml.all("objecttype").map(|xml| {
        Ok(ObjectType {
            name: xml.string("name").unwrap_or_default(),
            properties: RawProperties::of_elements(xml.all("property"))?,
        })
    });
    each.collect()
}

impl ProjectFile {
    /// Finds the nearest project that lists the map's folder, or else the nearest one above the map.
    fn find(loader: &mut Loader) -> Result<Option<Self>> {
        let map = loader.path().to_owned();
        let above = in_folders(loader.assets, map.ancestors().skip(1));
        if let Some(found) = Self::listing(loader, &above, &map)? {
            return Ok(Some(found));
        }
        let mut nearest = above.first().cloned();
        if map.is_relative() {
            let mut others = loader.assets.list("");
            others.retain(|path| is_project(path) && !above.contains(path));
            if let Some(found) = Self::listing(loader, &others, &map)? {
                return Ok(Some(found));
            }
            let outside = || in_folders(loader.assets, ["..", "../.."].map(Path::new));
            nearest = nearest.or_else(|| outside().into_iter().next());
        }
        nearest.map(|path| Self::read(loader, &path)).transpose()
    }

    /// The first of `paths` whose folders hold `map`.
    fn listing(loader: &mut Loader, paths: &[PathBuf], map: &Path) -> Result<Option<Self>> {
        for path in paths {
            let project = Self::read(loader, path)?;
            let holds_map = |folder: PathBuf| {
                map.starts_with(&folder)
                    || folder.components().all(|part| part == Component::ParentDir)
            };
            if project
                .folders
                .iter()
                .any(|folder| holds_map(beside(path, folder)))
            {
                return Ok(Some(project));
            }
        }
        Ok(None)
    }

    fn read(loader: &mut Loader, path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            ..njin_files::parse_json(path, text_of(path, &loader.read(path)?)?)?
        })
    }
}

fn is_project(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == &SUFFIX[1..])
}

fn in_folders<'a>(assets: &Assets, folders: impl IntoIterator<Item = &'a Path>) -> Vec<PathBuf> {
    let each = folders.into_iter().flat_map(|folder| {
        // A listing leaves out a file whose whole name is the suffix.
        let bare = Some(folder.join(SUFFIX)).filter(|path| assets.exists(path));
        let listed = assets.list_shallow(folder).into_iter();
        listed.filter(|path| is_project(path)).chain(bare)
    });
    each.collect()
}
