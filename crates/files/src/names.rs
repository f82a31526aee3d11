//! Names that every desktop's file system takes.

use crate::FileError;

/// In bytes.
pub(crate) const LONGEST_PART: usize = 255;

/// Applies the same rules on every platform, so that a test on one speaks for the others.
pub(crate) fn check(name: &str) -> Result<(), FileError> {
    let problem = |part: &str| {
        Some(if part.is_empty() {
            "it is empty, or has a slash with nothing on one side"
        } else if part.starts_with('.') || part.ends_with(['.', ' ']) {
            "a part starts with a dot, or ends with a dot or a space"
        } else if part.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c)) {
            r#"it has a control character or one of \ : * ? " < > |"#
        } else if part.len() > LONGEST_PART {
            "a part is over 255 bytes long"
        } else if is_device(part) {
            "Windows keeps it for a device"
        } else {
            return None;
        })
    };
    match name.split('/').find_map(problem) {
        Some(reason) => Err(FileError::BadName {
            name: name.into(),
            reason,
        }),
        None => Ok(()),
    }
}

pub(crate) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}
