//! Which files a slot has.

use super::file;
use njin_app::Context;
use njin_core::Result;
use njin_files::UserFiles;
use std::collections::BTreeSet;

const FOLDER: &str = "saves";
const PREVIOUS: &str = "previous";

pub(super) struct Slot {
    pub(super) newest: String,
    pub(super) previous: String,
    pub(super) thumbnail: String,
    pub(super) exists: bool,
}

impl Slot {
    /// The rest of what makes a name unfit for a file is for `UserFiles` to refuse.
    pub(super) fn find(files: &UserFiles, name: &str) -> Result<Self> {
        if name.is_empty() || name.contains(['/', '\\']) {
            return Err(format!("{name:?} cannot name a save: it is empty or has a slash").into());
        }
        let (stems, with_previous) = stems(files)?;
        let existing = stems.iter().find(|stem| slot_name(stem) == name);
        // Windows and macOS take "Bob" and "bob" for one file, and macOS also the two ways of
        // writing "é".
        let is_unique = name.is_ascii()
            && slot_name(name) == name
            && (stems.iter()).all(|stem| stem.to_lowercase() != name.to_lowercase());
        let stem = match existing {
            Some(stem) => stem.clone(),
            None if is_unique => name.into(),
            None => with_hash(name),
        };
        Ok(Self {
            newest: format!("{FOLDER}/{stem}.json"),
            previous: format!("{FOLDER}/{PREVIOUS}/{}.json", with_hash(name)),
            thumbnail: format!("thumbnails/{}.png", with_hash(name)),
            exists: existing.is_some() || with_previous.contains(name),
        })
    }
}

fn with_hash(name: &str) -> String {
    format!("{name}~{:08x}", crc32fast::hash(name.as_bytes()))
}

fn slot_name(stem: &str) -> &str {
    let name = stem.rsplit_once('~').map(|(name, _)| name);
    name.filter(|name| with_hash(name) == stem).unwrap_or(stem)
}

/// The names of the newest files without their endings, and the slots that have a previous save.
fn stems(files: &UserFiles) -> Result<(BTreeSet<String>, BTreeSet<String>)> {
    let (mut stems, mut with_previous) = (BTreeSet::new(), BTreeSet::new());
    for file in files.list(FOLDER)? {
        let parts = file.strip_suffix(".json").map(|it| it.split('/').collect());
        match parts.unwrap_or_else(Vec::new)[..] {
            [_, stem] => _ = stems.insert(stem.to_owned()),
            [_, PREVIOUS, stem] => _ = with_previous.insert(slot_name(stem).to_owned()),
            _ => {}
        }
    }
    Ok((stems, with_previous))
}

pub(crate) fn exists(ctx: &Context, name: &str) -> bool {
    Slot::find(&ctx.assets.user_files, name).is_ok_and(|slot| slot.exists)
}

/// The files that have turned out to be saves, in `ctx.state`. A menu lists them in every frame.
#[derive(Default)]
pub(super) struct KnownSaves(std::cell::RefCell<BTreeSet<String>>);

pub(crate) fn list(ctx: &Context) -> Result<Vec<String>> {
    let (files, none) = (&ctx.assets.user_files, KnownSaves::default());
    let mut known = ctx.state.try_get().unwrap_or(&none).0.borrow_mut();
    let (stems, mut names) = stems(files)?;
    for stem in stems {
        let is_foreign = || {
            let read = files.read(&format!("{FOLDER}/{stem}.json"));
            read.is_ok_and(|bytes| bytes.is_some_and(|bytes| file::is_foreign(&bytes)))
        };
        if known.contains(&stem) || !is_foreign() {
            names.insert(slot_name(&stem).to_owned());
            known.insert(stem);
        }
    }
    Ok(names.into_iter().collect())
}
