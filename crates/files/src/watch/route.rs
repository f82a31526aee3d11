//! The folder entries on which a path depends.

use crate::AssetKey;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows; it also ends a loop of links.
const MAX_LINKS: usize = 40;

/// Every link on the way to `path`, and its last few entries: those of `key` and the asset folder.
/// Each is spelt without links, as events spell it. The way ends at the first that is missing.
pub(super) fn to(path: &Path, key: &AssetKey) -> Vec<PathBuf> {
    let (mut links, mut real) = (Vec::new(), PathBuf::new());
    walk(path, &mut real, &mut links);
    let depth = match key.as_path() {
        key if key.is_relative() => key.components().count() + 1,
        _ => 3,
    };
    // Above a missing entry, one level is enough to see its folder replaced.
    let depth = if real.is_file() { depth } else { 2 };
    links.extend(real.ancestors().take(depth).map(Path::to_owned));
    links
}

/// Moves `real` along `path`, and returns whether it got to the end.
fn walk(path: &Path, real: &mut PathBuf, links: &mut Vec<PathBuf>) -> bool {
    path.components().all(|part| {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            Component::Prefix(_) | Component::RootDir => real.push(part),
            Component::Normal(name) => {
                real.push(name);
                let Ok(target) = fs::read_link(&*real) else {
                    return real.exists();
                };
                links.push(real.clone());
                return links.len() <= MAX_LINKS && real.pop() && walk(&target, real, links);
            }
        }
        true
    })
}
