//! The contents of a settings file, with all that this version does not understand.

use super::paths::{self, Path, overlap};
use njin_core::{Error, Result};
use njin_files::{ParseError, UserFiles, parse_toml};
use serde::{Serialize, Serializer};
use std::{fmt::Display, path::PathBuf};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// How many bytes are parsed in search of bad lines before the rest of a file is given up.
const SEARCH_LIMIT: usize = 1 << 20;
/// How many mistakes are described. Finding each one's line takes time.
const MOST_MISTAKES: usize = 20;

#[derive(Default)]
pub(super) struct Document {
    pub(super) table: Table,
    /// What could not be read.
    pub(super) mistakes: Vec<Error>,
    /// Whether the file holds something unread that `table` lacks, and so must not be replaced.
    pub(super) is_partial: bool,
    path: PathBuf,
    text: String,
    rejected: Vec<Path>,
}

impl Document {
    pub(super) fn read(files: &UserFiles, name: &str) -> Self {
        let mut document = Self {
            path: files.path(name),
            ..Self::default()
        };
        match files.read(name) {
            Ok(bytes) => document.parse(&bytes.unwrap_or_default()),
            Err(error) => document.mistakes.push(error.into()),
        }
        document.is_partial = !document.mistakes.is_empty();
        document
    }

    /// Leaves out each line that is not TOML, and the keys under such a header.
    fn parse(&mut self, bytes: &[u8]) {
        let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        // The first `end` lines are tried, and `failure` is why one more line was too many.
        let (mut end, mut failure, mut searched) = (lines.len(), None, 0);
        while searched <= SEARCH_LIMIT && self.mistakes.len() < MOST_MISTAKES {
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
                Ok(good) => (self.table, self.text) = good,
                // An open bracket or quote is noticed lines after it, so this steps back.
                Err(error) => {
                    (end, failure) = (error.line.min(end - 1), Some(error));
                    continue;
                }
            }
            let Some(error) = failure.take() else { return };
            self.mistakes.push(error.into());
            let is_header = |line: &[u8]| line.starts_with(b"[");
            let under = lines[end + 1..].iter().take_while(|line| !is_header(line));
            let more = if is_header(lines[end]) {
                under.count()
            } else {
                0
            };
            lines[end..=end + more].fill(b"\n");
            end = lines.len();
        }
        self.mistakes.extend(failure.map(Error::from));
    }

    /// Notes that the value at `path` cannot be used. It stays until something is set in its place.
    pub(super) fn reject(&mut self, path: Path, message: impl Display) {
        if self.mistakes.len() < MOST_MISTAKES {
            self.mistakes.push(self.describe(&path, message));
        }
        self.rejected.push(path);
    }

    /// An error on the line of the last key of `path` that is in the file.
    pub(super) fn describe(&self, path: &[String], message: impl Display) -> Error {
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
        paths::get(&self.table, path)
    }

    pub(super) fn set(&mut self, path: &[String], value: Option<Value>) {
        self.is_partial |= self
            .rejected
            .extract_if(.., |bad| overlap(bad, path))
            .count()
            > 0;
        match value {
            Some(value) => self.is_partial |= paths::insert(&mut self.table, path, value),
            None => paths::remove(&mut self.table, path),
        }
    }

    pub(super) fn remove_rejected(&mut self) {
        while let Some(path) = self.rejected.last().cloned() {
            self.set(&path, None);
        }
    }

    pub(super) fn to_text(&self) -> Result<String> {
        Ok(toml::to_string(&Sorted(&self.table.clone().into()))?)
    }
}

/// Puts what a reader looks for first before the other keys.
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
