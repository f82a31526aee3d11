//! Fills in templates.

/// Replaces each `{{name}}` with its value, in one pass, so a value is never taken for a name.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = values.iter().find_map(|(name, value)| {
            Some([*value, piece.strip_prefix(name)?.strip_prefix("}}")?])
        });
        text.extend(known.unwrap_or(["{{", piece]));
    }
    text
}

/// Makes text safe in an element or attribute of HTML or XML.
pub(crate) fn escape(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;"))
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
        // XML has no way to write most of these.
        .replace(char::is_control, " ")
}

/// The letters and digits of `text` in lower case, with hyphens between the words.
pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase()
}
