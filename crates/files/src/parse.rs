use serde::Deserialize;
use serde_path_to_error::Segment;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

/// An error in a text file. Its message is one line: `file:line: key: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// The file.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: usize,
    /// The path to the value, such as `entity[2].Sprite.texture`; empty if there is none.
    pub key: String,
    /// What is wrong.
    pub message: String,
}

impl ParseError {
    /// An error found after parsing, at a byte offset into the file's `text`.
    pub fn at(
        file: impl AsRef<Path>,
        text: &str,
        byte_offset: usize,
        key: impl fmt::Display,
        message: impl fmt::Display,
    ) -> Self {
        let before = text.bytes().take(byte_offset);
        Self {
            file: file.as_ref().to_owned(),
            line: 1 + before.filter(|&byte| byte == b'\n').count(),
            key: key.to_string(),
            message: message.to_string(),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: ", self.file.display(), self.line)?;
        if !self.key.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}

/// Reads `text` as TOML; `file` names it in an error. A byte-order mark, CRLF and `1` for `1.0` are fine.
///
/// ```
/// # use std::{collections::BTreeMap, path::Path};
/// let text = "lives = 3\nspeed = 'fast'";
/// let error = njin_files::parse_toml::<BTreeMap<String, f32>>(Path::new("hero.toml"), text).unwrap_err();
/// assert_eq!(error.to_string(), r#"hero.toml:2: speed: invalid type: string "fast", expected f32"#);
/// ```
pub fn parse_toml<'a, T: Deserialize<'a>>(file: &Path, text: &'a str) -> Result<T, ParseError> {
    let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let document = toml::Deserializer::parse(text).map_err(|error| {
        let mut parse_error = ParseError::at(file, text, offset(&error), "", error.message());
        // Bad syntax leaves no tree to find the key in, but its line still starts with it.
        let line = text.lines().nth(parse_error.line - 1).unwrap_or_default();
        // `lines` does not end a line at a bare CR.
        let line = line.split('\r').next().unwrap_or_default();
        if let Some((key, _)) = line.split_once('=') {
            parse_error.key = key.trim_start_matches('\u{feff}').trim().into();
        }
        parse_error
    })?;
    serde_path_to_error::deserialize(document).map_err(|error| {
        let (key, cause) = (key(error.path()), error.inner());
        ParseError::at(file, text, offset(cause), key, cause.message())
    })
}

/// Reads `text` as JSON; `file` names it in an error. A byte-order mark, CRLF and `1` for `1.0` are fine.
pub fn parse_json<'a, T: Deserialize<'a>>(file: &Path, text: &'a str) -> Result<T, ParseError> {
    let parse_error = |key, cause: &serde_json::Error| {
        let place = format!(" at line {} column {}", cause.line(), cause.column());
        ParseError {
            file: file.to_owned(),
            line: cause.line().max(1),
            key,
            message: cause.to_string().trim_end_matches(&place).into(),
        }
    };
    let mut document = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let value = serde_path_to_error::deserialize(&mut document)
        .map_err(|error| parse_error(key(error.path()), error.inner()))?;
    document
        .end()
        .map_err(|error| parse_error(String::new(), &error))?;
    Ok(value)
}

fn key(path: &serde_path_to_error::Path) -> String {
    let mut text = String::new();
    for segment in path {
        match segment {
            Segment::Seq { index } => _ = write!(text, "[{index}]"),
            // `toml::Spanned` reaches its value through a field that is not in the file.
            Segment::Map { key } if key.starts_with("$__") => {}
            Segment::Map { key: name } | Segment::Enum { variant: name } => {
                if !text.is_empty() {
                    text.push('.');
                }
                text.push_str(name);
            }
            Segment::Unknown => {}
        }
    }
    text
}
