use super::colr;
use crate::{
    Font,
    error::{RenderError, Result},
};
use cosmic_text::{
    FontSystem, fontdb,
    skrifa::{FontRef, Tag},
};
use njin_core::Slots;
use std::sync::Arc;

const DEFAULT_FAMILY: &str = "default";
/// A text in a script that no font has would otherwise flood the log.
const MAX_MISSING: usize = 32;

/// The default font and the game's. The system's are never read, so that text looks and measures
/// the same on every machine.
pub(super) struct Fonts {
    pub(super) system: FontSystem,
    /// Each font is registered as a regular face under a name of its own, so that two styles of one
    /// family, or two versions of one file, are never confused.
    families: Slots<(fontdb::ID, String)>,
    added: u64,
    /// Set by the first added font, so that a program that adds none does not link it.
    pub(super) painter: Option<colr::Rasterise>,
    /// The characters that have been reported as missing.
    missing: Vec<char>,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut database = fontdb::Database::new();
        let face = read_face(Arc::new(default_font()), DEFAULT_FAMILY);
        database.push_face_info(face.expect("the default font is valid"));
        Self {
            system: system_of(database),
            families: Slots::new(),
            added: 0,
            painter: None,
            missing: Vec::new(),
        }
    }
}

impl Fonts {
    pub(super) fn add(&mut self, bytes: Vec<u8>) -> Result<Font> {
        if !is_whole(&bytes) {
            return Err(RenderError::BadFont);
        }
        if has_only_svg_colors(&bytes) {
            tracing::warn!(
                "a font's colour glyphs are SVG pictures, which are not drawn; use its COLR or bitmap version"
            );
        }
        self.added += 1;
        self.painter = Some(colr::rasterise);
        let family = self.added.to_string();
        let face = read_face(Arc::new(bytes), &family).ok_or(RenderError::BadFont)?;
        let id = self.system.db_mut().push_face_info(face);
        let font = Font(self.families.insert((id, family)));
        if self.system.get_font(id, fontdb::Weight::NORMAL).is_none() {
            self.remove(font);
            return Err(RenderError::BadFont);
        }
        Ok(font)
    }

    pub(super) fn replace(&mut self, font: Font, bytes: Vec<u8>) -> Result {
        let old = self.families.get(font.0).cloned();
        let old = old.ok_or(RenderError::Removed("font"))?;
        let spare = self.add(bytes)?;
        let new = (self.families.get_mut(spare.0)).map(|face| std::mem::replace(face, old));
        if let (Some(face), Some(new)) = (self.families.get_mut(font.0), new) {
            *face = new;
        }
        self.remove(spare);
        Ok(())
    }

    pub(super) fn remove(&mut self, font: Font) {
        if let Some((id, _)) = self.families.remove(font.0) {
            // A font system never forgets a face's bytes, so it is made anew.
            let mut database = std::mem::take(self.system.db_mut());
            database.remove_face(id);
            self.system = system_of(database);
        }
    }

    /// Warns, once, of the character that made a cluster come out as a box.
    pub(super) fn report_missing(&mut self, cluster: &str) {
        let is_known = |letter| self.missing.contains(&letter);
        if self.missing.len() > MAX_MISSING || cluster.chars().any(is_known) {
            return;
        }
        let Some(letter) = cluster.chars().find(|&letter| !self.has(letter)) else {
            return;
        };
        self.missing.push(letter);
        if self.missing.len() > MAX_MISSING {
            tracing::warn!("more characters are missing from the fonts; they are not listed");
        } else {
            let code = u32::from(letter);
            tracing::warn!(
                "no font has {letter:?} (U+{code:04X}), so it is drawn as a box; load a font that has it"
            );
        }
    }

    fn has(&mut self, letter: char) -> bool {
        let faces: Vec<_> = self.system.db().faces().map(|face| face.id).collect();
        let fonts = faces.into_iter();
        fonts
            .filter_map(|id| self.system.get_font(id, fontdb::Weight::NORMAL))
            .any(|font| font.as_swash().charmap().map(letter) != 0)
    }

    pub(super) fn family(&self, font: Option<Font>) -> &str {
        let loaded = font.and_then(|font| self.families.get(font.0));
        loaded.map_or(DEFAULT_FAMILY, |(_, family)| family)
    }
}

/// Noto Sans classes the free-standing accents of Latin-1, such as the backtick, as marks, which
/// take no room and land on a neighbour. This copy of it classes them as letters.
fn default_font() -> Vec<u8> {
    // Their records in the GDEF table: first glyph, last glyph and class, of two bytes each.
    const ACCENTS: [u8; 4] = [67, 106, 118, 122];
    const MARK: u8 = 3;
    const BASE: u8 = 1;
    let mut bytes = notosans::REGULAR_TTF.to_vec();
    let font = FontRef::new(notosans::REGULAR_TTF).expect("the default font is valid");
    let tables = font.table_directory.table_records().iter();
    for table in tables.filter(|table| table.tag().to_be_bytes() == *b"GDEF") {
        let table = &mut bytes[table.offset() as usize..][..table.length() as usize];
        for glyph in ACCENTS {
            let record = [0, glyph, 0, glyph, 0, MARK];
            if let Some(at) = table.windows(6).position(|found| found == record) {
                table[at + 5] = BASE;
            }
        }
    }
    bytes
}

/// The parsers treat a table that is cut short as absent, and would silently draw nothing.
fn is_whole(bytes: &[u8]) -> bool {
    FontRef::from_index(bytes, 0).is_ok_and(|font| {
        let mut tables = font.table_directory.table_records().iter();
        tables.all(|table| {
            u64::from(table.offset()) + u64::from(table.length()) <= bytes.len() as u64
        })
    })
}

fn has_only_svg_colors(bytes: &[u8]) -> bool {
    FontRef::from_index(bytes, 0).is_ok_and(|font| {
        let has = |tag| font.table_data(Tag::new(tag)).is_some();
        has(b"SVG ") && ![b"COLR", b"CBDT", b"sbix"].into_iter().any(has)
    })
}

fn system_of(database: fontdb::Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("en-US".into(), database)
}

fn read_face(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, family: &str) -> Option<fontdb::FaceInfo> {
    let mut parsed = fontdb::Database::new();
    parsed.load_font_source(fontdb::Source::Binary(bytes));
    Some(fontdb::FaceInfo {
        families: vec![(family.into(), fontdb::Language::English_UnitedStates)],
        style: fontdb::Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        ..parsed.faces().next()?.clone()
    })
}
