//! An XML file as a tree whose elements know their lines.

use njin_core::{Error, Result};
use njin_files::ParseError;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};
use serde::de::{DeserializeOwned, value};
use std::{fmt::Display, path::Path, str::FromStr};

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

/// The root element, which must be named `root`.
pub(super) fn parse<'a>(file: &'a Path, text: &str, root: &str) -> Result<Element<'a>> {
    let text = text.trim_start_matches('\u{feff}');
    let mistake = |at: u64, cause: &dyn Display| ParseError::at(file, text, at as usize, "", cause);
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    loop {
        let at = reader.buffer_position();
        let event =
            (reader.read_event()).map_err(|cause| mistake(reader.error_position(), &cause))?;
        match event {
            Event::Start(tag) => {
                if open.len() == MAX_DEPTH {
                    let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                    return Err(mistake(at, &cause).into());
                }
                let passed = &text.as_bytes()[counted..at as usize];
                line += passed.iter().filter(|&&byte| byte == b'\n').count();
                counted = at as usize;
                open.push(Element::new(file, line, &tag).map_err(|cause| mistake(at, &cause))?);
            }
            // The reader refuses an end tag that closes nothing.
            Event::End(_) if let Some(element) = open.pop() => match open.last_mut() {
                Some(parent) => parent.adopt(element)?,
                None if element.name == root => return Ok(element),
                None => return Err(element.error(format!("expected <{root}>"))),
            },
            Event::Eof => {
                let cause = match open.last() {
                    Some(element) => format!("the file ends inside <{}>", element.name),
                    None => format!("the file has no <{root}>"),
                };
                return Err(mistake(at, &cause).into());
            }
            other if let Some(element) = open.last_mut() => {
                element
                    .add_text(other)
                    .map_err(|cause| mistake(at, &cause))?;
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

    fn adopt(&mut self, child: Self) -> Result {
        match (&*self.name, &*child.name) {
            ("data" | "chunk", "tile") => self.gids.push(child.or_default("gid")?),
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

    fn read<T, E: Display>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let read = |text: &str| {
            read(text.trim()).map_err(|cause| self.error(format!("{key}={text:?}: {cause}")))
        };
        self.attribute(key).map(read).transpose()
    }

    pub(super) fn number<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        self.read(key, str::parse)
    }

    pub(super) fn required<T: FromStr<Err: Display>>(&self, key: &str) -> Result<T> {
        self.number(key)?.ok_or_else(|| self.missing(key))
    }

    pub(super) fn missing(&self, what: &str) -> Error {
        self.error(format!("{what} is missing"))
    }

    pub(super) fn or_default<T: FromStr<Err: Display> + Default>(&self, key: &str) -> Result<T> {
        Ok(self.number(key)?.unwrap_or_default())
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, |text| match text {
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err("expected 0 or 1"),
        })
    }

    /// A keyword or a colour, spelled as in JSON.
    pub(super) fn word<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.read(key, |text| {
            T::deserialize(value::StrDeserializer::<value::Error>::new(text))
        })
    }
}
