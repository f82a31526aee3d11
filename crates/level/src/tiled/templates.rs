//! Objects, filled in from their templates.

use super::{Importer, beside, model, number, outline, parse, point, properties::inherit, tmx};
use crate::{ObjectShape, Properties, Property};
use njin_core::{Color, Result, Vec2};
use std::path::{Path, PathBuf};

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
    pub gid_in: GidIn,
    pub properties: Properties,
}

/// Whose numbering a gid follows.
#[derive(Clone, Default)]
pub(super) enum GidIn {
    #[default]
    Map,
    /// With the file and the first gid of its tileset, if it names one.
    Template(Option<(PathBuf, u32)>),
}

impl Importer<'_, '_> {
    /// `file` is the one that holds the object. Each template is read once.
    pub(super) fn fill(&mut self, file: &Path, object: model::Object) -> Result<Filled> {
        let template = match object.template.as_ref().map(|name| beside(file, name)) {
            None => Filled::default(),
            Some(path) if let Some(known) = self.templates.get(&path) => {
                self.copies.template(known)?;
                known.clone()
            }
            Some(path) => {
                let template = self
                    .template(&path)
                    .map_err(|error| error.context("template"))?;
                self.templates.entry(path).or_insert(template).clone()
            }
        };
        let own = self.resolve(&object.properties, file)?;
        over(template, own, object)
    }

    fn template(&mut self, file: &Path) -> Result<Filled> {
        let bytes = self.loader.read(file)?;
        let model::Template { tileset, object } = parse(file, &bytes, "template", tmx::template)?;
        let own = self.resolve(&object.properties, file);
        let filled = own.and_then(|own| over(Filled::default(), own, object));
        let tileset = tileset.and_then(|set| Some((beside(file, set.source?), set.firstgid)));
        Ok(Filled {
            gid_in: GidIn::Template(tileset),
            ..filled.map_err(|error| error.context(file.display()))?
        })
    }
}

fn over(base: Filled, mut properties: Properties, object: model::Object) -> Result<Filled> {
    if let Some(text) = &object.text {
        (properties.0.entry("text_style".into())).or_insert_with(|| text_style(text));
    }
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
        gid_in: gid.map_or(base.gid_in, |_| GidIn::Map),
        properties: inherit(properties, &base.properties),
    })
}

/// With Tiled's names, and its defaults for what it leaves out.
fn text_style(text: &model::Text) -> Property {
    let word = |own: &Option<String>, default| Property::from(own.as_deref().unwrap_or(default));
    let members = [
        ("fontfamily", word(&text.fontfamily, "sans-serif")),
        ("pixelsize", text.pixelsize.unwrap_or(16).into()),
        (
            "color",
            Property::Color(text.color.map_or(Color::BLACK, |color| color.0)),
        ),
        ("bold", text.bold.into()),
        ("italic", text.italic.into()),
        ("underline", text.underline.into()),
        ("strikeout", text.strikeout.into()),
        ("kerning", text.kerning.unwrap_or(true).into()),
        ("wrap", text.wrap.into()),
        ("halign", word(&text.halign, "left")),
        ("valign", word(&text.valign, "top")),
    ];
    Property::Class(
        members
            .map(|(name, value)| (name.into(), value))
            .into_iter()
            .collect(),
    )
}
