//! Objects, filled in from their templates.

use super::{
    beside, copies::Copies, model, number, outline, parse, point, properties::inherit, tmx,
};
use crate::{ObjectShape, Properties};
use njin_app::Loader;
use njin_core::{Result, Vec2};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// An object with nothing left open, in the file's own coordinates.
#[derive(Clone, Default)]
pub(super) struct Filled {
    pub name: String,
    pub class: String,
    pub position: Vec2,
    pub size: Vec2,
    /// In radians.
    pub rotation: f32,
    pub transparency: f32,
    pub hidden: bool,
    pub shape: ObjectShape,
    /// 0 if it is not a tile.
    pub gid: u32,
    /// The file and first gid of the tileset, if `gid` is a template's and not the map's.
    pub tileset: Option<(PathBuf, u32)>,
    pub properties: Properties,
}

/// Each is read once.
#[derive(Default)]
pub(super) struct Templates {
    known: BTreeMap<PathBuf, Filled>,
    pub copies: Copies,
}

impl Templates {
    /// `file` is the one that holds the object.
    pub(super) fn fill(
        &mut self,
        loader: &mut Loader,
        file: &Path,
        object: model::Object,
    ) -> Result<Filled> {
        let Some(name) = &object.template else {
            return over(Filled::default(), file, object);
        };
        let path = beside(file, name);
        let template = match self.known.get(&path) {
            Some(known) => {
                self.copies.template(known)?;
                known.clone()
            }
            None => {
                let template = load(loader, &path).map_err(|error| error.context("template"))?;
                self.known.entry(path).or_insert(template).clone()
            }
        };
        over(template, file, object)
    }
}

fn load(loader: &mut Loader, file: &Path) -> Result<Filled> {
    let template: model::Template = parse(file, &loader.read(file)?, "template", tmx::template)?;
    let filled = over(Filled::default(), file, template.object);
    let mut filled = filled.map_err(|error| error.context(file.display()))?;
    filled.tileset = template
        .tileset
        .and_then(|set| Some((beside(file, set.source?), set.firstgid)));
    if filled.gid != 0 && filled.tileset.is_none() {
        return Err(format!(
            "{}: it has a tile, but names no tileset file",
            file.display()
        )
        .into());
    }
    Ok(filled)
}

fn over(base: Filled, file: &Path, object: model::Object) -> Result<Filled> {
    let gid = object.gid.filter(|&gid| gid != 0);
    let (width, height) = (
        object.width.unwrap_or(base.size.x),
        object.height.unwrap_or(base.size.y),
    );
    let transparency = object
        .opacity
        .map_or(base.transparency, |opacity| 1.0 - opacity);
    Ok(Filled {
        shape: outline::shape(&object)?.unwrap_or(base.shape),
        name: object.name.unwrap_or(base.name),
        class: if object.class.is_empty() {
            base.class
        } else {
            object.class
        },
        position: point("the position", object.x, object.y)?,
        size: point("the size", width, height)?,
        rotation: number(
            "the rotation",
            object.rotation.map_or(base.rotation, f32::to_radians),
        )?,
        transparency: number("the opacity", transparency)?.clamp(0.0, 1.0),
        hidden: object.visible.map_or(base.hidden, |visible| !visible),
        gid: gid.unwrap_or(base.gid),
        tileset: base.tileset.filter(|_| gid.is_none()),
        properties: inherit(object.properties.in_file(file), &base.properties),
    })
}
