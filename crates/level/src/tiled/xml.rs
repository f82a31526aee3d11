//! An XML file as a tree whose elements know their lines.

use njin_core::{Error, Result};
use njin_files::ParseError;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};
use serde::de::value::{self, MapDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use std::{cell::Cell, fmt::Display, path::Path};

/// Groups and classes are read by recursion, which this keeps within the stack.
const MAX_DEPTH: usize = 64;

pub(super) struct Element<'a> {
    file: &'a Path,
    pub line: usize,
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub text: String,
    /// The `<tile>` children of `<data>` and `<chunk>`, which may be millions.
    pub gids: Vec<u32>,
}

#[derive(serde::Deserialize)]
struct CellTag {
    #[serde(default)]
    gid: u32,
}

/// The root element, which must be named `root`.
pub(super) fn parse<'a>(file: &'a Path, text: &str, root: &str) -> Result<Element<'a>> {
    let text = text.trim_start_matches('\u{feff}');
    let error_at =
        |at: u64, cause: &dyn Display| ParseError::at(file, text, at as usize, "", cause);
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    loop {
        let at = reader.buffer_position();
        let event =
            (reader.read_event()).map_err(|cause| error_at(reader.error_position(), &cause))?;
        match event {
            Event::Start(tag) => {
                if open.len() == MAX_DEPTH {
                    let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                    return Err(error_at(at, &cause).into());
                }
                let passed = &text.as_bytes()[counted..at as usize];
                line += passed.iter().filter(|&&byte| byte == b'\n').count();
                counted = at as usize;
                open.push(Element::new(file, line, &tag).map_err(|cause| error_at(at, &cause))?);
            }
            // The reader refuses an end tag that closes nothing.
            Event::End(_) if let Some(element) = open.pop() => match open.last_mut() {
                Some(parent) => parent.add_child(element)?,
                None if element.name == root => return Ok(element),
                None => return Err(element.error(format!("expected <{root}>"))),
            },
            Event::Eof => {
                let cause = match open.last() {
                    Some(element) => format!("the file ends inside <{}>", element.name),
                    None => format!("the file has no <{root}>"),
                };
                return Err(error_at(at, &cause).into());
            }
            other if let Some(element) = open.last_mut() => {
                element
                    .add_text(other)
                    .map_err(|cause| error_at(at, &cause))?;
            }
            _ => {}
        }
    }
}

impl<'a> Element<'a> {
    fn new(file: &'a Path, line: usize, tag: &BytesStart) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((str::from_utf8(attribute.key.as_ref())?.into(), value.into()));
        }
        Ok(Self {
            file,
            line,
            name: str::from_utf8(tag.name().as_ref())?.into(),
            attributes,
            children: Vec::new(),
            text: String::new(),
            gids: Vec::new(),
        })
    }

    fn add_child(&mut self, child: Self) -> Result {
        match (&*self.name, &*child.name) {
            ("data" | "chunk", "tile") => self.gids.push(child.read::<CellTag>()?.gid),
            _ => self.children.push(child),
        }
        Ok(())
    }

    fn add_text(&mut self, event: Event) -> Result {
        match event {
            Event::Text(text) => self.text += &text.xml10_content()?,
            Event::CData(text) => self.text += &text.xml10_content()?,
            Event::GeneralRef(name) => self.text += &unescape(&format!("&{};", name.decode()?))?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn error(&self, message: impl Display) -> Error {
        let (file, line, name) = (self.file.display(), self.line, &self.name);
        Error::new(format!("{file}:{line}: <{name}>: {message}"))
    }

    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    pub(super) fn attribute(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| &**value)
    }

    pub(super) fn string(&self, key: &str) -> Option<String> {
        self.attribute(key).map(String::from)
    }

    /// Like [`read`](Self::read), for the first child of this name.
    pub(super) fn read_child<T: DeserializeOwned + Default>(
        &self,
        name: &'static str,
    ) -> Result<T> {
        self.child(name).map_or(Ok(T::default()), Self::read)
    }

    pub(super) fn missing(&self, what: &str) -> Error {
        self.error(format!("{what} is missing"))
    }

    /// Reads the attributes as the fields of a `T`, which JSON names alike. `type` and `class` are
    /// left out, since their meanings differ between the forms.
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let current = Cell::new(None);
        let mut all = (self.attributes.iter()).filter(|(key, _)| key != "type" && key != "class");
        let fields = std::iter::from_fn(|| {
            current.set(all.next());
            (current.get()).map(|(key, text)| (&**key, Attribute(text)))
        });
        T::deserialize(MapDeserializer::new(fields)).map_err(|cause| match current.get() {
            Some((key, text)) => self.error(format!("{key}={text:?}: {cause}")),
            None => self.error(cause),
        })
    }
}

/// The text of an attribute, which parses as whatever type its field has.
struct Attribute<'a>(&'a str);

macro_rules! numbers {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
            visitor.$visit(self.0.trim().parse().map_err(value::Error::custom)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Attribute<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        visitor.visit_str(self.0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        match self.0.trim() {
            "1" | "true" => visitor.visit_bool(true),
            "0" | "false" => visitor.visit_bool(false),
            _ => Err(value::Error::custom("expected 0 or 1")),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        visitor.visit_enum(self.0.trim().into_deserializer())
    }

    numbers! {
        deserialize_i32 => visit_i32,
        deserialize_u32 => visit_u32,
        deserialize_f32 => visit_f32,
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u64 f64 char str string bytes byte_buf unit unit_struct newtype_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Attribute<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
