//! The contents of a settings file, including the keys that this version does not know.

use super::tree::{self, Path, overlap};
use njin_core::{Error, Result};
use njin_files::{ParseError, UserFiles, parse_toml};
use serde::{Serialize, Serializer};
use std::{fmt::Display, path::PathBuf};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// How many bytes are parsed in search of bad lines before the rest of a file is given up.
const SEARCH_LIMIT: usize = 1 << 20;
/// How many errors are described. Finding each one's line takes time.
const MAX_ERRORS: usize = 20;

pub(super) struct Document {
    pub(super) root: Value,
    /// What could not be read.
    pub(super) errors: Vec<Error>,
    /// Whether the file holds something unreadable that `root` lacks. If so, saving keeps a copy.
    pub(super) has_lost_data: bool,
    path: PathBuf,
    text: String,
    /// The values that do not fit their settings.
    rejected: Vec<Path>,
}

impl Document {
    pub(super) fn read(files: &UserFiles, name: &str) -> Self {
        let mut document = Self {
            root: Table::new().into(),
            errors: Vec::new(),
            has_lost_data: false,
            path: files.path(name),
            text: String::new(),
            rejected: Vec::new(),
        };
        match files.read(name) {
            Ok(bytes) => document.parse(&bytes.unwrap_or_default()),
            Err(error) => document.errors.push(error.into()),
        }
        document.has_lost_data = !document.errors.is_empty();
        document
    }

    /// Leaves out each line that is not TOML, and the keys under such a header.
    fn parse(&mut self, bytes: &[u8]) {
        let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        // The first `end` lines are tried, and `failure` is the error that the next line caused.
        let (mut end, mut failure, mut searched) = (lines.len(), None, 0);
        while searched <= SEARCH_LIMIT && self.errors.len() < MAX_ERRORS {
            let bytes = lines[..end].concat();
            searched += bytes.len();
            let outcome = match String::from_utf8(bytes) {
                Ok(text) => parse_toml(&self.path, text.trim_end()).map(|table| (table, text)),
                Err(error) => {
                    let (text, at) = (error.as_bytes(), error.utf8_error().valid_up_to());
                    let text = String::from_utf8_lossy(text);
                    Err(ParseError::at(&self.path, &text, at, "", "it is not UTF-8"))
                }
            };
            match outcome {
                Ok(good) => (self.root, self.text) = good,
                // An open bracket or quote is noticed lines after it, so this steps back.
                Err(error) => {
                    (end, failure) = (error.line.min(end - 1), Some(error));
                    continue;
                }
            }
            let Some(error) = failure.take() else { return };
            self.errors.push(error.into());
            let is_header = |line: &[u8]| line.starts_with(b"[");
            let under = lines[end + 1..].iter().take_while(|line| !is_header(line));
            let more = under.take_while(|_| is_header(lines[end])).count();
            lines[end..=end + more].fill(b"\n");
            end = lines.len();
        }
        self.errors.extend(failure.map(Error::from));
    }

    /// Notes that the value at `path` cannot be used. It stays until something is set in its place.
    pub(super) fn reject(&mut self, path: Path, message: impl Display) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(self.error_at(&path, message));
        }
        self.rejected.push(path);
    }

    /// An error on the line of the last key of `path` that is in the file.
    pub(super) fn error_at(&self, path: &[String], message: impl Display) -> Error {
        let root = DeTable::parse(&self.text).map(|table| DeValue::Table(table.into_inner()));
        let (mut value, mut offset) = (root.as_ref().ok(), 0);
        for key in path {
            let inner = value.and_then(|table| table.get(key.as_str()));
            offset = inner.map_or(offset, |inner| inner.span().start);
            value = inner.map(|inner| inner.get_ref());
        }
        ParseError::at(&self.path, &self.text, offset, path.join("."), message).into()
    }

    pub(super) fn get(&self, path: &[String]) -> Option<&Value> {
        tree::get(&self.root, path)
    }

    /// Sets a value, or with `None` removes it and the tables that this leaves empty.
    pub(super) fn set(&mut self, path: &[String], value: Option<Value>) {
        let replaced = self.rejected.extract_if(.., |bad| overlap(bad, path));
        self.has_lost_data |= replaced.count() > 0;
        if let Some(value) = value {
            self.has_lost_data |= tree::insert(&mut self.root, path, value);
            return;
        }
        tree::remove(&mut self.root, path);
        for parent in (1..path.len()).rev().map(|end| &path[..end]) {
            if self.get(parent) == Some(&Table::new().into()) {
                tree::remove(&mut self.root, parent);
            }
        }
    }

    pub(super) fn remove_rejected(&mut self) {
        while let Some(path) = self.rejected.last().cloned() {
            self.set(&path, None);
        }
    }

    pub(super) fn to_text(&self) -> Result<String> {
        Ok(toml::to_string(&Sorted(&self.root))?)
    }
}

/// Writes `volume` and `version` before the other keys, which are in alphabetical order.
struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Value::Table(table) = self.0 else {
            return self.0.serialize(serializer);
        };
        let mut entries: Vec<_> = table.iter().map(|(key, it)| (key, Sorted(it))).collect();
        entries.sort_by_key(|(key, _)| !["volume", "version"].contains(&key.as_str()));
        serializer.collect_map(entries)
    }
}
