//! Compares the languages with one another, and with the text that uses their keys.

use crate::{Locale, tag};
use std::{collections::BTreeSet, fmt};

/// What comes just before a key that is written out in Rust.
const CALLS: [&str; 4] = [
    "locale.text(\"",
    "locale().text(\"",
    "Text::translated(\"",
    "Text::translated_markup(\"",
];

/// What [`Locale::check_keys`] has found. It displays as one line for each finding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyReport {
    /// Each language with a key that it lacks.
    pub missing: Vec<(String, String)>,
    /// Each language with a key that nothing uses.
    pub unused: Vec<(String, String)>,
    /// The messages that were shown wrongly, as for want of an argument.
    pub problems: Vec<String>,
}

impl KeyReport {
    /// Whether nothing was found.
    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for KeyReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (what, found) in [("missing", &self.missing), ("unused", &self.unused)] {
            (found.iter())
                .try_for_each(|(language, key)| writeln!(f, "{language}: {what}: {key}"))?;
        }
        self.problems.iter().try_for_each(|it| writeln!(f, "{it}"))
    }
}

impl Locale {
    /// Lists missing and unused keys, given the text of the game's code and other files.
    ///
    /// A key is used if `sources` has it in quotes or as a tag's value, or has a start of it as in
    /// `format!("item-{id}")`, or if another message uses it. A language needs every key that is
    /// used in any language, that is written in a call of `locale.text`, or that was looked up in vain.
    /// Unless it is the fallback, it also needs those of Ink's `#line:` tags.
    pub fn check_keys<'a>(&self, sources: impl IntoIterator<Item = &'a str>) -> KeyReport {
        let is_in_key = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        let key_at = |text: &'a str| text.split(|it| !is_in_key(it)).next().unwrap_or("");
        let (mut named, mut starts) = (BTreeSet::new(), BTreeSet::new());
        let (mut needed, mut lines) = (self.notes().missing.clone(), BTreeSet::new());
        for source in sources {
            let after = |mark: &'static str| source.split(mark).skip(1);
            for rest in after("\"").chain(after("'")) {
                let key = key_at(rest);
                match &rest[key.len()..] {
                    "" => _ = named.insert(key),
                    more if more.starts_with('{') && key.len() > 1 => _ = starts.insert(key),
                    _ => {}
                }
            }
            for tag in after("#").filter_map(|tag| tag.lines().next()?.split_once(':')) {
                let (name, value) = (tag.0.trim(), key_at(tag.1.trim_start()));
                named.insert(value);
                lines.extend((name == "line" && !value.is_empty()).then(|| value.to_owned()));
            }
            let called = CALLS.into_iter().flat_map(after).map(key_at);
            needed.extend(called.filter(|key| !key.is_empty()).map(String::from));
        }
        needed.retain(|key| !key.starts_with("njin-"));
        let references = self.catalogs.values().flat_map(|it| it.references());
        let references: BTreeSet<_> = references.collect();
        let is_used = |key: &str| {
            // An attribute is often added to a key, as in `format!("{item}.name")`.
            let id = key.split('.').next().unwrap_or(key);
            (named.contains(key) || named.contains(id) || references.contains(key))
                // The settings screen looks these up.
                || key.starts_with("action-")
                || starts.iter().any(|start| key.starts_with(start))
        };

        let mut report = KeyReport::default();
        for (language, catalog) in &self.catalogs {
            for key in BTreeSet::from_iter(catalog.keys()) {
                if key.starts_with("njin-") || lines.contains(&key) || references.contains(&key) {
                    continue;
                } else if is_used(&key) {
                    needed.insert(key);
                } else {
                    report.unused.push((language.clone(), key));
                }
            }
        }
        // Keys and buttons are often labelled in English anyway.
        let engine = self
            .engine
            .get("en")
            .map(|it| it.keys())
            .unwrap_or_default();
        let engine = engine.iter().filter(|key| !key.starts_with("njin-button-"));
        for language in self.languages() {
            let lines = lines.iter().filter(|_| language != self.fallback());
            let has_engine_words = self.engine.contains_key(tag::primary(language));
            let engine = engine.clone().filter(|_| !has_engine_words);
            let catalog = self.catalogs.get(language);
            let wanted: BTreeSet<_> = needed.iter().chain(lines).chain(engine).collect();
            let lacking = wanted
                .into_iter()
                .filter(|key| !catalog.is_some_and(|it| it.has(key)));
            (report.missing).extend(lacking.map(|key| (language.into(), key.clone())));
        }
        report
            .problems
            .extend(self.notes().problems.iter().cloned());
        report
    }
}
