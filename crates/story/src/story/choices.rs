//! Rewrites choices in the one form that bladeink's compiler gets right.
//!
//! It guesses at the spaces and the quotation marks of `* start[inner]end`, ends the line before a
//! choice's divert, and misses a choice or braces on a gather's line. So each choice becomes `* [startinner]`,
//! with `startend` on a line of its own, which means the same in Ink. Escapes are already hidden.

use super::{escapes::hidden, source::ADVICE};
use njin_core::Result;

/// What stands for `{condition: a|b}` in a choice's text, where the compiler shows that as it is.
pub(super) const IF: &str = "njin_if";
pub(super) const IF_FUNCTION: &str = "== function njin_if(njin_holds, njin_a, njin_b)\n{njin_holds:\n~ return njin_a\n}\n~ return njin_b\n";

/// Whether a line is a choice with conditions, whose text or further conditions are on the next line.
pub(super) fn is_unfinished(line: &str) -> bool {
    line.trim_start().starts_with(['*', '+'])
        && line.trim_end().ends_with('}')
        && content_of(line.trim()).is_empty()
}

/// The lines that stand for one line.
pub(super) fn simplify(line: &str, in_block: bool) -> Result<Vec<String>> {
    let (text, line) = (line.trim(), line.trim_end());
    let indent = &line[..line.len() - text.len()];
    let after_gather = after_label(after_markers(text, &['-']));
    let has_logic =
        !in_block && after_gather.starts_with('{') && find(&after_gather[1..], "}").is_some();
    if is_gather(text) && (has_logic || after_gather.starts_with(['*', '+'])) {
        let gather = &line[..line.len() - after_gather.len()];
        return Ok([
            vec![gather.into()],
            simplify(&format!("{indent}{after_gather}"), in_block)?,
        ]
        .concat());
    }
    if !text.starts_with(['*', '+']) {
        return Ok(vec![line.into()]);
    }
    let content = content_of(text);
    let head = &line[..line.len() - content.len()];
    let (words, divert) = content.split_at(find(content, "->").unwrap_or(content.len()));
    if content == "->" {
        if head.contains('{') {
            return Err(format!("a fallback choice with a condition needs a target after its `->`; add one, or {ADVICE}").into());
        }
        // The empty condition ends the line before, as the choice does in Ink.
        return Ok(vec![line.into(), format!("{indent}  {{true:}}")]);
    } else if words.trim().is_empty() {
        return Ok(vec![line.into()]);
    }
    let (start, inner, end) = match find(words, "[") {
        None => (words, "", ""),
        Some(open) => {
            let close = open + find(&words[open..], "]").ok_or("a choice has `[` without `]`")?;
            (&words[..open], &words[open + 1..close], &words[close + 1..])
        }
    };
    let [(start, start_tags), (inner, inner_tags), (end, end_tags)] =
        [start, inner, end].map(split_tags);
    // The space keeps an empty text from making it a fallback.
    let shown = format!(
        "{}{}{}",
        hidden(' '),
        shown(start, true)?,
        shown(inner, false)?
    );
    let mut lines = vec![format!("{head}[{shown}{start_tags}{inner_tags}]")];
    let (said, tags) = (format!("{start}{end}"), format!("{start_tags}{end_tags}"));
    // And here it keeps the first character from being taken for one of Ink's signs.
    // A tunnel counts as text, since the line ends after it.
    let said = match said.trim().is_empty() && !divert.ends_with("->") {
        true => String::new(),
        false => format!("{}{said}", hidden(' ')),
    };
    let body = match (tags.is_empty(), divert.is_empty()) {
        (false, false) => vec![tags, format!("{said}{divert}")],
        _ => vec![format!("{said}{tags}{divert}")],
    };
    let body = body.into_iter().filter(|line| !line.trim().is_empty());
    lines.extend(body.map(|line| format!("{indent}  {line}")));
    Ok(lines)
}

pub(super) fn is_gather(text: &str) -> bool {
    text.starts_with('-') && !text.starts_with("->")
}

/// A part of a choice's text, as the compiler can take it. One that `is_repeated` is said too.
fn shown(mut text: &str, is_repeated: bool) -> Result<String> {
    let mut shown = String::new();
    while let Some((before, rest)) = text.split_once('{') {
        let (inside, after) = rest.split_at(find(rest, "}").ok_or("a choice has `{` without `}`")?);
        shown.push_str(before);
        let colon = find(inside, ":").filter(|&at| !inside[..at].replace("||", "").contains('|'));
        if let Some((condition, branches)) = colon.map(|at| (&inside[..at], &inside[at + 1..])) {
            if branches.contains('{') {
                return Err(format!(
                    "braces inside a condition are not supported in a choice's text; {ADVICE}"
                )
                .into());
            }
            let branches: String = branches
                .chars()
                .map(|it| {
                    if it == '|' || it.is_alphanumeric() {
                        it
                    } else {
                        hidden(it)
                    }
                })
                .collect();
            let (yes, no) = branches.split_once('|').unwrap_or((&branches, ""));
            shown += &format!("{{{IF}({condition}, \"{yes}\", \"{no}\")}}");
        } else if is_repeated && inside.contains('|') {
            // Written twice, they would be counted apart. The compiler does that too.
            let construct = "alternatives such as {a|b} are not supported before a choice's `[`";
            return Err(
                format!("{construct}; put them inside or after the brackets, or {ADVICE}").into(),
            );
        } else {
            shown += &format!("{{{inside}}}");
        }
        text = &after[1..];
    }
    Ok((shown + text).replace("<>", ""))
}

/// What follows a choice's markers, label and conditions.
fn content_of(choice: &str) -> &str {
    let mut content = after_label(after_markers(choice, &['*', '+']));
    while content.starts_with('{')
        && let Some(end) = find(&content[1..], "}")
    {
        content = content[end + 2..].trim_start();
    }
    content
}

fn after_markers<'a>(mut text: &'a str, markers: &[char]) -> &'a str {
    while let Some(rest) = text
        .strip_prefix(markers)
        .filter(|_| !text.starts_with("->"))
    {
        text = rest.trim_start();
    }
    text
}

fn after_label(text: &str) -> &str {
    let label = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let is_name = |name: &str| {
        name.trim()
            .chars()
            .all(|it| it.is_alphanumeric() || it == '_')
    };
    label
        .filter(|(name, _)| is_name(name))
        .map_or(text, |(_, rest)| rest.trim_start())
}

/// The text before any tags, and the tags.
fn split_tags(text: &str) -> (&str, &str) {
    text.split_at(find(text, "#").unwrap_or(text.len()))
}

/// Where `wanted` first comes, outside braces.
pub(super) fn find(text: &str, wanted: &str) -> Option<usize> {
    let mut depth = 0_usize;
    text.char_indices().find_map(|(at, letter)| {
        let is_here = depth == 0 && text[at..].starts_with(wanted);
        depth = (depth + usize::from(letter == '{')).saturating_sub((letter == '}').into());
        is_here.then_some(at)
    })
}
