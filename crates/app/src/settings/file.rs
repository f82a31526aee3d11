//! Reading and writing `settings.toml`.

use super::document::Document;
use njin_core::{Error, Result};
use njin_files::{FileError, UserFiles};
use toml::Value;

const FORMAT: i64 = 1;
const NAME: &str = "settings.toml";
/// Takes the place of a `settings.toml` whose format is newer.
const OWN_NAME: &str = "settings-format-1.toml";

pub(super) struct SettingsFile {
    pub(super) files: UserFiles,
    /// As it was last read or written, with the mistakes found in this run.
    pub(super) document: Document,
    /// Why the last write failed.
    pub(super) unwritten: Option<Error>,
    logged_mistakes: usize,
}

impl SettingsFile {
    pub(super) fn open(files: UserFiles) -> Self {
        Self {
            document: read(&files).1,
            files,
            unwritten: None,
            logged_mistakes: 0,
        }
    }

    pub(super) fn log_new_mistakes(&mut self) {
        for mistake in &self.document.mistakes[self.logged_mistakes..] {
            tracing::warn!("{mistake}");
        }
        self.logged_mistakes = self.document.mistakes.len();
    }

    /// Makes this run's changes in the file as it is now, since a person or another copy of the
    /// game may have been at it. Returns whether all were saved.
    pub(super) fn save(&mut self, change: impl FnOnce(&mut Document) -> Result) -> bool {
        let files = self.files.clone();
        let failure = files.exclusively(|| self.rewrite(change)).err();
        if let (Some(error), None) = (&failure, &self.unwritten) {
            tracing::warn!("the settings are not saved: {error}");
        }
        self.unwritten = failure;
        self.unwritten.is_none()
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut Document) -> Result) -> Result {
        let (name, mut document) = read(&self.files);
        if document.is_partial || document.table.is_empty() {
            document.table = self.document.table.clone();
        }
        document.set(&["format".into()], Some(FORMAT.into()));
        // Settings that fail to serialise do not hold up the others.
        let changed = change(&mut document);
        let text = document.to_text()?;
        if document.is_partial {
            match self.files.set_aside(name) {
                Ok(aside) => tracing::warn!("what could not be read in {name} is kept in {aside}"),
                Err(FileError::NotFound { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        self.files.write(name, text)?;
        self.document.table = document.table;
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
        let message = format!("it is from a newer version, so this one uses {OWN_NAME}");
        let mistake = document.describe(&key, message);
        (name, document) = (OWN_NAME, Document::read(files, OWN_NAME));
        document.mistakes.insert(0, mistake);
    }
    if document.get(&key).is_some_and(|it| *it != FORMAT.into()) {
        document.reject(key.into(), format_args!("expected {FORMAT}"));
    }
    (name, document)
}
