//! Reading and writing `settings.toml`.

use super::document::Document;
use njin_core::{Error, Result};
use njin_files::{FileError, UserFiles};
use toml::{Table, Value};

const FORMAT: i64 = 1;
const NAME: &str = "settings.toml";
/// Used instead of a `settings.toml` whose format is newer.
const FALLBACK_NAME: &str = "settings-format-1.toml";

pub(super) struct SettingsFile {
    pub(super) files: UserFiles,
    /// As it was last read or written, with the errors found in this run.
    pub(super) document: Document,
    /// Why the last write failed.
    pub(super) write_error: Option<Error>,
    logged_errors: usize,
}

impl SettingsFile {
    pub(super) fn open(files: UserFiles) -> Self {
        Self {
            document: read(&files).1,
            files,
            write_error: None,
            logged_errors: 0,
        }
    }

    pub(super) fn log_new_errors(&mut self) {
        for error in &self.document.errors[self.logged_errors..] {
            tracing::warn!("{error}");
        }
        self.logged_errors = self.document.errors.len();
    }

    /// Makes this run's changes in the file as it is now, since a person or another copy of the
    /// game may have changed it. Returns whether all were saved.
    pub(super) fn save(&mut self, change: impl FnOnce(&mut Document) -> Result) -> bool {
        let files = self.files.clone();
        let failure = files.exclusively(|| self.rewrite(change)).err();
        if let (Some(error), None) = (&failure, &self.write_error) {
            tracing::warn!("the settings are not saved: {error}");
        }
        self.write_error = failure;
        self.write_error.is_none()
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut Document) -> Result) -> Result {
        let (name, mut document) = read(&self.files);
        if document.has_lost_data || document.root == Table::new().into() {
            document.root = self.document.root.clone();
        }
        document.set(&["format".into()], Some(FORMAT.into()));
        // Settings that fail to serialise do not hold up the others.
        let changed = change(&mut document);
        let text = document.to_text()?;
        if document.has_lost_data {
            match self.files.set_aside(name) {
                Ok(aside) => tracing::warn!("what could not be read in {name} is kept in {aside}"),
                Err(FileError::NotFound { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        self.files.write(name, text)?;
        self.document.root = document.root;
        changed
    }
}

/// The file that this version uses, and its name.
fn read(files: &UserFiles) -> (&'static str, Document) {
    let key = ["format".into()];
    let (mut name, mut document) = (NAME, Document::read(files, NAME));
    if let Some(&Value::Integer(newer)) = document.get(&key)
        && newer > FORMAT
    {
        let message = format!("it is from a newer version, so this one uses {FALLBACK_NAME}");
        let error = document.error_at(&key, message);
        (name, document) = (FALLBACK_NAME, Document::read(files, FALLBACK_NAME));
        document.errors.insert(0, error);
    }
    if document.get(&key).is_some_and(|it| *it != FORMAT.into()) {
        document.reject(key.into(), format_args!("expected {FORMAT}"));
    }
    (name, document)
}
