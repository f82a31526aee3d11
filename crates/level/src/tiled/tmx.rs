//! TMX, TSX and TX files, read into the model.

use super::{
    data::{Data, from_base64},
    model::{
        Chunk, Frame, Hex, Layer, LayerKind, Map, Object, Point, Source, Template, Text, Tile,
        TileGrid, Tileset,
    },
    properties::Declared,
    xml::Element,
};
use njin_core::Result;

pub(super) fn map(xml: &Element) -> Result<Map> {
    Ok(Map {
        orientation: (xml.word("orientation")?).ok_or_else(|| xml.missing("orientation"))?,
        width: xml.required("width")?,
        height: xml.required("height")?,
        tilewidth: xml.required("tilewidth")?,
        tileheight: xml.required("tileheight")?,
        infinite: xml.flag("infinite")?.unwrap_or_default(),
        renderorder: xml.word("renderorder")?.unwrap_or_default(),
        hexsidelength: xml.or_default("hexsidelength")?,
        staggeraxis: xml.word("staggeraxis")?.unwrap_or_default(),
        staggerindex: xml.word("staggerindex")?.unwrap_or_default(),
        skewx: xml.or_default("skewx")?,
        skewy: xml.or_default("skewy")?,
        parallaxoriginx: xml.or_default("parallaxoriginx")?,
        parallaxoriginy: xml.or_default("parallaxoriginy")?,
        backgroundcolor: xml.word("backgroundcolor")?,
        class: class(xml),
        properties: Declared::from_xml(xml)?,
        tilesets: xml.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(xml)?,
    })
}

pub(super) fn template(xml: &Element) -> Result<Template> {
    Ok(Template {
        tileset: xml.child("tileset").map(tileset).transpose()?,
        object: object(xml.child("object").ok_or_else(|| xml.missing("<object>"))?)?,
    })
}

pub(super) fn tileset(xml: &Element) -> Result<Tileset> {
    let (image, transparentcolor) = image(xml)?;
    let offset = |xml: &Element| -> Result<_> {
        let (x, y) = (xml.or_default("x")?, xml.or_default("y")?);
        Ok(Point { x, y })
    };
    let grid = |xml: &Element| -> Result<_> {
        Ok(TileGrid {
            orientation: xml.word("orientation")?.unwrap_or_default(),
            width: xml.or_default("width")?,
            height: xml.or_default("height")?,
        })
    };
    Ok(Tileset {
        line: Some(xml.line),
        firstgid: xml.or_default("firstgid")?,
        source: xml.string("source"),
        name: xml.string("name").unwrap_or_default(),
        class: class(xml),
        tilewidth: xml.or_default("tilewidth")?,
        tileheight: xml.or_default("tileheight")?,
        margin: xml.or_default("margin")?,
        spacing: xml.or_default("spacing")?,
        image,
        transparentcolor,
        tileoffset: (xml.child("tileoffset").map(offset).transpose()?).unwrap_or_default(),
        objectalignment: xml.word("objectalignment")?.unwrap_or_default(),
        tilerendersize: xml.word("tilerendersize")?.unwrap_or_default(),
        fillmode: xml.word("fillmode")?.unwrap_or_default(),
        grid: xml.child("grid").map(grid).transpose()?.unwrap_or_default(),
        tiles: xml.all("tile").map(tile).collect::<Result<_>>()?,
        properties: Declared::from_xml(xml)?,
    })
}

/// The source and colour key of `owner`'s image.
fn image(owner: &Element) -> Result<(Option<Source>, Option<Hex>)> {
    let Some(xml) = owner.child("image") else {
        return Ok((None, None));
    };
    let source = match xml.child("data") {
        Some(data) => {
            let bytes = from_base64(data.text.clone()).map_err(|cause| data.error(cause))?;
            Some(Source::Stored(bytes))
        }
        None => xml.string("source").map(Source::File),
    };
    Ok((source, xml.word("trans")?))
}

fn class(xml: &Element) -> String {
    (xml.string("type").or_else(|| xml.string("class"))).unwrap_or_default()
}

fn tile(xml: &Element) -> Result<Tile> {
    let frame = |xml: &Element| {
        let (tileid, duration) = (xml.required("tileid")?, xml.required("duration")?);
        Ok(Frame { tileid, duration })
    };
    let frames = xml.all("animation").flat_map(|xml| xml.all("frame"));
    let shapes = |xml| layer(xml, LayerKind::ObjectGroup);
    Ok(Tile {
        line: Some(xml.line),
        id: xml.required("id")?,
        class: class(xml),
        image: image(xml)?.0,
        x: xml.or_default("x")?,
        y: xml.or_default("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        objectgroup: xml.child("objectgroup").map(shapes).transpose()?,
        animation: frames.map(frame).collect::<Result<_>>()?,
        properties: Declared::from_xml(xml)?,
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
    let (image, transparentcolor) = image(xml)?;
    let mut layer = Layer {
        line: Some(xml.line),
        kind,
        name: xml.string("name").unwrap_or_default(),
        class: class(xml),
        visible: xml.flag("visible")?,
        opacity: xml.number("opacity")?,
        tintcolor: xml.word("tintcolor")?,
        mode: xml.string("mode"),
        offsetx: xml.or_default("offsetx")?,
        offsety: xml.or_default("offsety")?,
        parallaxx: xml.number("parallaxx")?,
        parallaxy: xml.number("parallaxy")?,
        properties: Declared::from_xml(xml)?,
        width: xml.or_default("width")?,
        height: xml.or_default("height")?,
        draworder: xml.word("draworder")?.unwrap_or_default(),
        objects: xml.all("object").map(object).collect::<Result<_>>()?,
        image,
        transparentcolor,
        repeatx: xml.flag("repeatx")?.unwrap_or_default(),
        repeaty: xml.flag("repeaty")?.unwrap_or_default(),
        layers: layers(xml)?,
        ..Layer::default()
    };
    if let Some(data) = xml.child("data") {
        let cells = |xml: &Element| match data.attribute("encoding") {
            None | Some("") => Ok(Data::Ids(xml.gids.clone())),
            Some("csv") => Ok(Data::Csv(xml.text.clone())),
            Some("base64") => Ok(Data::Base64(xml.text.clone())),
            Some(other) => Err(data.error(format!("encoding={other:?}: expected csv or base64"))),
        };
        layer.compression = data.word("compression")?.unwrap_or_default();
        for xml in data.all("chunk") {
            layer.chunks.push(Chunk {
                x: xml.required("x")?,
                y: xml.required("y")?,
                width: xml.required("width")?,
                height: xml.required("height")?,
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
        id: xml.or_default("id")?,
        template: xml.string("template"),
        name: xml.string("name"),
        class: class(xml),
        x: xml.or_default("x")?,
        y: xml.or_default("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        rotation: xml.number("rotation")?,
        opacity: xml.number("opacity")?,
        visible: xml.flag("visible")?,
        gid: xml.number("gid")?,
        point: xml.child("point").is_some(),
        ellipse: xml.child("ellipse").is_some(),
        capsule: xml.child("capsule").is_some(),
        polygon: xml.child("polygon").map(points).transpose()?,
        polyline: xml.child("polyline").map(points).transpose()?,
        text: xml.child("text").map(text).transpose()?,
        properties: Declared::from_xml(xml)?,
    })
}

fn text(xml: &Element) -> Result<Text> {
    let flag = |key| xml.flag(key).map(Option::unwrap_or_default);
    Ok(Text {
        text: xml.text.clone(),
        fontfamily: xml.string("fontfamily"),
        pixelsize: xml.number("pixelsize")?,
        color: xml.word("color")?,
        bold: flag("bold")?,
        italic: flag("italic")?,
        underline: flag("underline")?,
        strikeout: flag("strikeout")?,
        kerning: xml.flag("kerning")?,
        wrap: flag("wrap")?,
        halign: xml.string("halign"),
        valign: xml.string("valign"),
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
