//! Hides escaped characters from the compiler, which misses escapes in several places.
//!
//! Each is moved to the end of Unicode's last private plane, and moved back in the compiled story.

const OFFSET: u32 = 0x10_ff00;

pub(super) fn hidden(letter: char) -> char {
    char::from_u32(OFFSET + u32::from(letter))
        .filter(|_| letter.is_ascii())
        .unwrap_or(letter)
}

pub(super) fn hide(line: &str) -> String {
    let mut letters = line.chars();
    std::iter::from_fn(|| match letters.next()? {
        '\\' => letters.next().map(hidden),
        letter => Some(letter),
    })
    .collect()
}

pub(super) fn restore(json: &str) -> String {
    let mut restored = String::with_capacity(json.len());
    for letter in json.chars() {
        match u32::from(letter)
            .checked_sub(OFFSET)
            .filter(|code| *code < 128)
        {
            Some(code) => restored += &format!("\\u{code:04x}"),
            None => restored.push(letter),
        }
    }
    restored
}
