//! Objects, filled in from their templates.

use super::{Importer, beside, model, number, parse, point, properties::inherit, tmx};
use crate::{ObjectShape, Properties, Property, document::Object};
use njin_core::{Color, Result};
use std::path::{Path, PathBuf};

/// An object with its template applied, in the file's own coordinates.
#[derive(Clone, Default)]
pub(super) struct ResolvedObject {
    /// It has no id, pivot or art yet.
    pub object: Object,
    pub transparency: f32,
    /// 0 if it is not a tile.
    pub gid: u32,
    pub gid_in: GidIn,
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
    pub(super) fn fill(&mut self, file: &Path, object: model::Object) -> Result<ResolvedObject> {
        let template = match object.template.as_ref().map(|name| beside(file, name)) {
            None => ResolvedObject::default(),
            Some(path) if let Some(known) = self.templates.get(&path) => {
                self.copies.template(&known.object)?;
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
        apply_template(template, own, object)
    }

    fn template(&mut self, file: &Path) -> Result<ResolvedObject> {
        let bytes = self.loader.read(file)?;
        let model::Template { tileset, object } = parse(file, &bytes, "template", tmx::template)?;
        let own = self.resolve(&object.properties, file);
        let resolved = own.and_then(|own| apply_template(ResolvedObject::default(), own, object));
        let tileset = tileset.and_then(|set| Some((beside(file, set.source?), set.firstgid)));
        Ok(ResolvedObject {
            gid_in: GidIn::Template(tileset),
            ..resolved.map_err(|error| error.context(file.display()))?
        })
    }
}

fn apply_template(
    base: ResolvedObject,
    mut properties: Properties,
    object: model::Object,
) -> Result<ResolvedObject> {
    if let Some(text) = &object.text {
        (properties.0.entry("text_style".into())).or_insert_with(|| text_style(text));
    }
    let (gid, old) = (object.gid.filter(|&gid| gid != 0), base.object);
    let width = object.width.unwrap_or(old.size.x);
    let rotation = object.rotation.map_or(old.rotation, f32::to_radians);
    let transparency = object.opacity.map_or(base.transparency, |it| 1.0 - it);
    Ok(ResolvedObject {
        object: Object {
            shape: shape(&object)?.unwrap_or(old.shape),
            name: object.name.unwrap_or(old.name),
            class: Some(object.class)
                .filter(|it| !it.is_empty())
                .unwrap_or(old.class),
            position: point("the position", object.x, object.y)?,
            size: point("the size", width, object.height.unwrap_or(old.size.y))?,
            rotation: number("the rotation", rotation)?,
            hidden: object.visible.map_or(old.hidden, |visible| !visible),
            properties: inherit(properties, &old.properties),
            ..Object::default()
        },
        transparency: number("the opacity", transparency)?.clamp(0.0, 1.0),
        gid: gid.unwrap_or(base.gid),
        gid_in: gid.map_or(base.gid_in, |_| GidIn::Map),
    })
}

/// `None` if the object names no shape, which makes it its template's or a rectangle.
fn shape(object: &model::Object) -> Result<Option<ObjectShape>> {
    let points = |points: &[model::Point]| -> Result<Vec<_>> {
        points
            .iter()
            .map(|at| point("a point", at.x, at.y))
            .collect()
    };
    Ok(Some(match object {
        _ if let Some(all) = &object.polygon => ObjectShape::Polygon(points(all)?),
        _ if let Some(all) = &object.polyline => ObjectShape::Polyline(points(all)?),
        _ if let Some(text) = &object.text => ObjectShape::Text(text.text.clone()),
        _ if object.ellipse => ObjectShape::Ellipse,
        _ if object.capsule => ObjectShape::Capsule,
        _ if object.point => ObjectShape::Point,
        _ => return Ok(None),
    }))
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
