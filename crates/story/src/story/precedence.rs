//! Refuses an expression whose operators Ink and bladeink's compiler would group differently.

use super::source::ADVICE;
use njin_core::Result;

/// Each operator, with how tightly it binds in Ink and in the compiler. Longer ones come first.
const OPERATORS: [(&str, u8, u8); 21] = [
    ("or", 1, 0),
    ("||", 1, 0),
    ("and", 1, 1),
    ("&&", 1, 1),
    ("==", 2, 2),
    ("!=", 2, 2),
    ("<=", 2, 3),
    (">=", 2, 3),
    ("<", 2, 3),
    (">", 2, 3),
    ("hasnt", 3, 3),
    ("has", 3, 3),
    ("!?", 3, 3),
    ("?", 3, 3),
    ("^", 3, 3),
    ("+", 4, 4),
    ("-", 4, 4),
    ("*", 6, 5),
    ("/", 7, 5),
    ("%", 8, 5),
    ("mod", 8, 5),
];

pub(super) fn check(mut code: &str) -> Result {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    // The operators that still lack their right sides. `None` is an open bracket.
    let (mut pending, mut follows_value) = (Vec::new(), false);
    while let Some(first) = code.chars().next() {
        let length = match first {
            '"' => code[1..].find('"').map_or(code.len(), |end| end + 2),
            _ if is_in_word(first) => code.find(|it| !is_in_word(it)).unwrap_or(code.len()),
            _ if code.starts_with("->") => 2,
            _ => OPERATORS
                .iter()
                .find(|it| code.starts_with(it.0))
                .map_or(first.len_utf8(), |it| it.0.len()),
        };
        let (token, rest) = code.split_at(length);
        code = rest;
        match OPERATORS.iter().find(|it| it.0 == token) {
            Some(&new) if follows_value => {
                while let Some(&Some((old, in_ink, in_compiler))) = pending.last() {
                    if (in_ink >= new.1) != (in_compiler >= new.2) {
                        let cause = format!("Ink groups `{old}` and `{token}` in an unusual way");
                        return Err(format!("{cause}; add brackets, or {ADVICE}").into());
                    } else if in_ink < new.1 {
                        break;
                    }
                    pending.pop();
                }
                pending.push(Some(new));
            }
            _ if first.is_whitespace() => continue,
            _ if first == '(' => pending.push(None),
            _ if first == ')' || first == ',' => {
                while pending.pop().flatten().is_some() {}
                pending.extend((first == ',').then_some(None));
            }
            _ => {
                follows_value = first == '"' || (is_in_word(first) && token != "not");
                continue;
            }
        }
        follows_value = first == ')';
    }
    Ok(())
}
