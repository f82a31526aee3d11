//! The game's languages, and which of them is in use.

use crate::catalog::{Catalog, ENGINE_WORDS, File};
use crate::{Message, language_tag, tag};
use njin_core::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{borrow::Cow, fmt};

const ENGLISH: &str = "en";
/// Keys that are made from players' text would otherwise be remembered without end.
const MAX_NOTES: usize = 1024;

/// What lookups have run into.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) missing: BTreeSet<String>,
    pub(crate) problems: BTreeSet<String>,
}

/// A game's messages in each of its languages.
///
/// The language in use is the one that was [set](Self::set_language), or else the first of the
/// system's that the game has, or else the [fallback](Self::set_fallback).
pub struct Locale {
    pub(crate) catalogs: BTreeMap<String, Catalog>,
    /// The engine's own words, whose keys start with `njin-`.
    pub(crate) engine: BTreeMap<&'static str, Catalog>,
    system: String,
    choice: Option<String>,
    wanted_fallback: String,
    fallback: String,
    language: String,
    revision: u32,
    notes: Mutex<Notes>,
}

impl Default for Locale {
    fn default() -> Self {
        Self::new()
    }
}

impl Locale {
    /// Whether this build can read Fluent files.
    pub const READS_FILES: bool = cfg!(feature = "fluent");

    /// English, with only the engine's own words.
    pub fn new() -> Self {
        let engine = ENGINE_WORDS.into_iter().map(|(language, text)| {
            let file = File::parse(language, text);
            let catalog = file.and_then(|file| Catalog::new(language, &[vec![&file]]));
            (language, catalog.expect("the engine's words are valid"))
        });
        Self {
            catalogs: BTreeMap::new(),
            engine: engine.collect(),
            system: String::new(),
            choice: None,
            wanted_fallback: ENGLISH.into(),
            fallback: ENGLISH.into(),
            language: ENGLISH.into(),
            revision: 0,
            notes: Mutex::default(),
        }
    }

    /// The message with this key, or with `key.attribute`. If the language in use lacks it, it comes
    /// from the fallback. If that does too, the key itself is shown, and a warning is logged once.
    pub fn text<'a>(&'a self, key: impl Into<Cow<'a, str>>) -> Message<'a> {
        Message {
            locale: self,
            key: key.into(),
            args: Vec::new(),
            otherwise: None,
        }
    }

    /// Whether [`text`](Self::text) finds a message for this key.
    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// Whether the language in use has this key itself, without the fallback.
    pub fn translates(&self, key: &str) -> bool {
        (self.catalogs.get(&self.language)).is_some_and(|catalog| catalog.has(key))
    }

    /// What players call a key or a button, given as it displays. That is the message
    /// `njin-button-LeftShift` if there is one, and otherwise "Left Shift".
    pub fn button(&self, button: impl fmt::Display) -> impl fmt::Display {
        const START: &str = "njin-button-";
        fmt::from_fn(move |f| {
            // On the stack, since a menu asks in every frame.
            let mut key = std::io::Cursor::new([0; 64]);
            _ = std::io::Write::write_fmt(&mut key, format_args!("{START}{button}"));
            let key = String::from_utf8_lossy(&key.get_ref()[..key.position() as usize]);
            let name = &key[START.len()..];
            if self.has(&key) {
                return write!(f, "{}", self.text(&*key));
            }
            let mut in_word = false;
            name.strip_prefix("Digit")
                .unwrap_or(name)
                .chars()
                .try_for_each(|letter| {
                    let was_in_word = std::mem::replace(&mut in_word, letter.is_lowercase());
                    let gap = if was_in_word && !in_word { " " } else { "" };
                    write!(f, "{gap}{letter}")
                })
        })
    }

    /// The tag of the language in use, such as `en` or `pt-BR`.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Switches to one of the game's [`languages`](Self::languages), or to the nearest: `pt` for `pt-BR`.
    pub fn set_language(&mut self, language: &str) -> Result {
        self.set_choice(Some(self.find_language(language)?));
        Ok(())
    }

    /// The tags of the languages that the game has files for, sorted. With no files it is English.
    pub fn languages(&self) -> impl Iterator<Item = &str> + Clone {
        let english = self.catalogs.is_empty().then_some(ENGLISH);
        self.catalogs.keys().map(String::as_str).chain(english)
    }

    /// What a language calls itself: its message `njin-language`, or else its tag.
    pub fn language_name(&self, language: &str) -> String {
        let own = self.own_text(language, "njin-language");
        let engine = || plain(self.engine.get(language)?, "njin-language");
        own.or_else(engine).unwrap_or_else(|| language.into())
    }

    /// The path that a language's message `njin-font` gives.
    pub fn font_path(&self, language: &str) -> Option<String> {
        self.own_text(language, "njin-font")
    }

    /// Whether the language in use is written from the right.
    pub fn is_right_to_left(&self) -> bool {
        tag::is_right_to_left(&self.language)
    }

    /// The language that supplies what others lack.
    pub fn fallback(&self) -> &str {
        &self.fallback
    }

    /// Sets the fallback. By default it is English, or the first language of a game without English.
    pub fn set_fallback(&mut self, language: &str) -> Result {
        self.wanted_fallback = self.find_language(language)?;
        self.choose();
        Ok(())
    }

    /// The language that has been set, if the system does not decide.
    pub fn choice(&self) -> Option<&str> {
        self.choice.as_deref()
    }

    /// Like [`set_language`](Self::set_language), but one that the game lacks is kept and has no
    /// effect. `None` lets the system decide again.
    pub fn set_choice(&mut self, language: Option<String>) {
        self.choice = language;
        self.choose();
    }

    /// Sets the system's languages: the preferred one first, with commas between them.
    pub fn set_system_languages(&mut self, languages: &str) {
        if self.system != languages {
            languages.clone_into(&mut self.system);
            self.choose();
        }
    }

    /// A number that changes whenever a message may have.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Replaces all the game's messages. Each file is given as its language, its name and its text.
    /// An error gives the file and the line, and changes nothing.
    pub fn set_files<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>,
    ) -> Result {
        let mut parsed = BTreeMap::<_, Vec<_>>::new();
        for (language, name, text) in files {
            let unfit = || format!("{name}: {language:?} is not a language tag such as \"pt-BR\"");
            let own = parsed.entry(language_tag(language).ok_or_else(unfit)?);
            own.or_default().push(File::parse(name, text)?);
        }
        let catalogs = parsed.keys().map(|language| {
            let layers = tag::lineage(language).rev().filter_map(|it| parsed.get(it));
            let layers: Vec<_> = layers.map(|files| files.iter().collect()).collect();
            Ok((language.clone(), Catalog::new(language, &layers)?))
        });
        self.catalogs = catalogs.collect::<Result<_>>()?;
        *self.notes() = Notes::default();
        self.choose();
        Ok(())
    }

    /// The first language that has a key, with its messages.
    pub(crate) fn find(&self, key: &str) -> Option<(&str, &Catalog)> {
        let mut languages = [&*self.language, &self.fallback, ENGLISH].into_iter();
        languages.find_map(|language| {
            let is_ours = language == self.language || language == self.fallback;
            let own = self.catalogs.get(language).filter(|_| is_ours);
            let mut catalogs = own
                .into_iter()
                .chain(self.engine.get(tag::primary(language)));
            Some((language, catalogs.find(|catalog| catalog.has(key))?))
        })
    }

    pub(crate) fn note_missing(&self, key: &str) {
        let missing = &mut self.notes().missing;
        if Self::READS_FILES && missing.len() < MAX_NOTES && !missing.contains(key) {
            tracing::warn!("no language file has the message {key:?}");
            missing.insert(key.into());
        }
    }

    pub(crate) fn note_problem(&self, language: &str, key: &str, problem: &str) {
        let (problem, problems) = (
            format!("{language}: {key}: {problem}"),
            &mut self.notes().problems,
        );
        if problems.len() < MAX_NOTES && !problems.contains(&problem) {
            tracing::warn!("{problem}");
            problems.insert(problem);
        }
    }

    pub(crate) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn own_text(&self, language: &str, key: &str) -> Option<String> {
        plain(self.catalogs.get(language)?, key)
    }

    fn find_language(&self, language: &str) -> Result<String> {
        let known: Vec<_> = self.languages().collect();
        let unknown = || format!("there is no language {language:?}; the game has {known:?}");
        Ok(tag::best_match(language, &known)
            .ok_or_else(unknown)?
            .into())
    }

    fn choose(&mut self) {
        let known: Vec<_> = self.languages().collect();
        let fallback = tag::best_match(&self.wanted_fallback, &known).unwrap_or(known[0]);
        let mut wanted = self.choice().into_iter().chain(self.system.split(','));
        let language = wanted.find_map(|wanted| tag::best_match(wanted, &known));
        (self.language, self.fallback) = (language.unwrap_or(fallback).into(), fallback.into());
        self.revision = self.revision.wrapping_add(1);
    }
}

fn plain(catalog: &Catalog, key: &str) -> Option<String> {
    use crate::message::Piece::{Value, Words};
    let mut text = String::new();
    let written = catalog.write(key, &[], &mut |(Words(more) | Value(more))| {
        text.push_str(more);
        Ok(())
    });
    (written.is_ok() && catalog.has(key)).then_some(text)
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("Locale").field("language", &self.language)).finish_non_exhaustive()
    }
}
