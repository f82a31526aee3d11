//! TMX, TSX and TX files, read into the model.

use super::data::{Compression, Data, from_base64};
use super::model::{
    Chunk, Layer, LayerKind, Map, Object, Point, Source, Template, Text, Tile, Tileset,
};
use super::{color::Hex, properties::RawProperties, xml::Element};
use njin_core::Result;
use serde::Deserialize;

#[derive(Default, Deserialize)]
struct ImageTag {
    trans: Option<Hex>,
}

#[derive(Deserialize)]
struct DataTag {
    #[serde(default)]
    compression: Compression,
}

#[derive(Deserialize)]
struct ChunkTag {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

pub(super) fn map(xml: &Element) -> Result<Map> {
    Ok(Map {
        class: class(xml),
        properties: RawProperties::from_xml(xml)?,
        tilesets: xml.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(xml)?,
        ..xml.read()?
    })
}

pub(super) fn template(xml: &Element) -> Result<Template> {
    Ok(Template {
        tileset: xml.child("tileset").map(tileset).transpose()?,
        object: object(xml.child("object").ok_or_else(|| xml.missing("<object>"))?)?,
    })
}

pub(super) fn tileset(xml: &Element) -> Result<Tileset> {
    Ok(Tileset {
        line: Some(xml.line),
        class: class(xml),
        image: image(xml)?,
        transparentcolor: xml.read_child::<ImageTag>("image")?.trans,
        tileoffset: xml.read_child("tileoffset")?,
        grid: xml.read_child("grid")?,
        tiles: xml.all("tile").map(tile).collect::<Result<_>>()?,
        properties: RawProperties::from_xml(xml)?,
        ..xml.read()?
    })
}

fn image(owner: &Element) -> Result<Option<Source>> {
    let image = owner.child("image");
    let Some(data) = image.and_then(|xml| xml.child("data")) else {
        return Ok(image.and_then(|xml| xml.string("source")).map(Source::File));
    };
    let bytes = from_base64(data.text.clone()).map_err(|cause| data.error(cause))?;
    Ok(Some(Source::Stored(bytes)))
}

fn class(xml: &Element) -> String {
    (xml.string("type").or_else(|| xml.string("class"))).unwrap_or_default()
}

fn tile(xml: &Element) -> Result<Tile> {
    xml.attribute("id").ok_or_else(|| xml.missing("id"))?;
    let frames = xml.all("animation").flat_map(|xml| xml.all("frame"));
    let shapes = |xml| layer(xml, LayerKind::ObjectGroup);
    Ok(Tile {
        line: Some(xml.line),
        class: class(xml),
        image: image(xml)?,
        objectgroup: xml.child("objectgroup").map(shapes).transpose()?,
        animation: frames.map(Element::read).collect::<Result<_>>()?,
        properties: RawProperties::from_xml(xml)?,
        ..xml.read()?
    })
}

fn layers(parent: &Element) -> Result<Vec<Layer>> {
    let read = |xml: &Element| {
        let kind = match &*xml.name {
            "layer" => LayerKind::TileLayer,
            "objectgroup" => LayerKind::ObjectGroup,
            "imagelayer" => LayerKind::ImageLayer,
            "group" => LayerKind::Group,
            _ => return None,
        };
        Some(layer(xml, kind))
    };
    parent.children.iter().filter_map(read).collect()
}

fn layer(xml: &Element, kind: LayerKind) -> Result<Layer> {
    let mut layer = Layer {
        line: Some(xml.line),
        kind,
        class: class(xml),
        properties: RawProperties::from_xml(xml)?,
        objects: xml.all("object").map(object).collect::<Result<_>>()?,
        image: image(xml)?,
        transparentcolor: xml.read_child::<ImageTag>("image")?.trans,
        layers: layers(xml)?,
        ..xml.read()?
    };
    if let Some(data) = xml.child("data") {
        let cells = |xml: &Element| match data.attribute("encoding") {
            None | Some("") => Ok(Data::Ids(xml.gids.clone())),
            Some("csv") => Ok(Data::Csv(xml.text.clone())),
            Some("base64") => Ok(Data::Base64(xml.text.clone())),
            Some(other) => Err(data.error(format!("encoding={other:?}: expected csv or base64"))),
        };
        layer.compression = data.read::<DataTag>()?.compression;
        for xml in data.all("chunk") {
            let ChunkTag {
                x,
                y,
                width,
                height,
            } = xml.read()?;
            layer.chunks.push(Chunk {
                x,
                y,
                width,
                height,
                data: cells(xml)?,
            });
        }
        // An empty layer of an infinite map has a size, but neither chunks nor cells.
        if !data.gids.is_empty() || !data.text.trim().is_empty() {
            layer.data = Some(cells(data)?);
        }
    }
    Ok(layer)
}

fn object(xml: &Element) -> Result<Object> {
    Ok(Object {
        line: Some(xml.line),
        class: class(xml),
        point: xml.child("point").is_some(),
        ellipse: xml.child("ellipse").is_some(),
        capsule: xml.child("capsule").is_some(),
        polygon: xml.child("polygon").map(points).transpose()?,
        polyline: xml.child("polyline").map(points).transpose()?,
        text: xml.child("text").map(text).transpose()?,
        properties: RawProperties::from_xml(xml)?,
        ..xml.read()?
    })
}

fn text(xml: &Element) -> Result<Text> {
    let text = xml.text.clone();
    Ok(Text {
        text,
        ..xml.read()?
    })
}

fn points(xml: &Element) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let (x, y) = (x.parse().ok()?, y.parse().ok()?);
        Some(Point { x, y })
    };
    let pairs = xml
        .attribute("points")
        .ok_or_else(|| xml.missing("points"))?;
    (pairs.split_whitespace())
        .map(|pair| {
            point(pair).ok_or_else(|| xml.error(format!("{pair:?} is not a point: write x,y")))
        })
        .collect()
}
