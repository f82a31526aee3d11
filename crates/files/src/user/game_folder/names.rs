//! The names that a game's folder may have.

use crate::names::is_device;

/// In characters. At four bytes each, it is still under the usual limit of 255 bytes.
const LONGEST_FOLDER_NAME: usize = 60;

/// The words of `title` in lower case, joined by hyphens. Changing this would lose players their saves.
pub(super) fn folder_name(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<_> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("-").chars().take(LONGEST_FOLDER_NAME).collect();
    match name.trim_end_matches('-') {
        "" => "game".into(),
        name if is_device(name) => format!("{name}-game"),
        name => name.into(),
    }
}

/// A folder name that no other id has, whatever a file system makes of case and accents.
pub(super) fn hashed_folder_name(id: &str) -> String {
    // FNV-1a, which unlike the standard library's hash will never change.
    let hash = id.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let words: String = (folder_name(id).chars().take(LONGEST_FOLDER_NAME / 2)).collect();
    format!("{words}_{hash:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hashed_folder_name_never_changes() {
        assert_eq!(hashed_folder_name("foobar"), "foobar_85944171f73967e8");
    }

    #[test]
    fn any_title_gives_a_safe_folder_name_that_stands_for_itself() {
        for (title, name) in [
            ("Space Rocks 2: The Return!", "space-rocks-2-the-return"),
            ("Đường Về", "đường-về"),
            ("../up/and\\away", "up-and-away"),
            ("CON", "con-game"),
            ("???", "game"),
            ("", "game"),
            (&"語".repeat(500), &"語".repeat(60)),
        ] {
            assert_eq!(folder_name(title), name);
            assert_eq!(folder_name(name), name);
            crate::names::check(name).unwrap();
        }
    }
}
