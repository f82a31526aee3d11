//! Rewrites the conditions and tunnels that bladeink's compiler misreads.
//!
//! It knows `- else:` in that spelling alone, takes a condition that ends in `()` for one function's name,
//! and takes any colon in braces for the end of a condition. It also misses a tunnel after text.

use super::{choices::find, escapes::hidden, precedence, source::ADVICE};
use njin_core::Result;

/// `in_block` is whether earlier lines have left a brace open.
pub(super) fn simplify(line: &str, in_block: bool) -> Result<String> {
    let text = line.trim_start();
    let is_code = text.starts_with('~') || text.starts_with("VAR ") || text.starts_with("CONST ");
    let calls = find(text, "->")
        .or(find(text, "<-"))
        .map_or("", |at| &text[at..]);
    precedence::check(if is_code { text } else { calls })?;
    let branch = text
        .strip_prefix('-')
        .filter(|it| in_block && !it.starts_with('>'));
    let indent = &line[..line.len() - text.len()];
    let branch = branch.and_then(|it| it.split_once(':'));
    precedence::check(branch.map_or("", |(condition, _)| condition))?;
    match branch {
        Some((condition, rest)) if condition.trim() == "else" || ends_in_call(condition) => {
            Ok(format!(
                "{indent}- {}:{}",
                bracketed(condition.trim()),
                in_braces(rest, false)?
            ))
        }
        _ => in_braces(line, false),
    }
}

/// Puts a tunnel that follows text into braces, where the compiler reads it rightly.
pub(super) fn guard_tunnel(line: String) -> String {
    let (text, diverts) = line.split_at(find(&line, "->").unwrap_or(line.len()));
    let words = text.trim_matches(|it: char| it == '-' || it.is_whitespace());
    let is_code = words.starts_with(['~', '=', '*', '+']) || find(words, "#").is_some();
    let is_argument = words.matches('(').count() > words.matches(')').count();
    match words.is_empty() || is_code || is_argument || diverts.matches("->").count() < 2 {
        true => line,
        false => format!("{text}{{true:{diverts}}}"),
    }
}

fn in_braces(mut text: &str, in_alternatives: bool) -> Result<String> {
    let mut done = String::new();
    while let Some((before, rest)) = text.split_once('{') {
        done.extend([before, "{"]);
        let inside = &rest[..find(rest, "}").unwrap_or(rest.len())];
        let head = &inside[..find(inside, ":").unwrap_or(inside.len())];
        let is_closed = inside.len() < rest.len();
        let has_sign = head != inside && head.trim_start().starts_with(['&', '!', '~']);
        if is_closed && (has_sign || has_bar(head)) {
            if in_alternatives {
                return Err(format!(
                    "alternatives inside alternatives are not supported; {ADVICE}"
                )
                .into());
            }
            done += &branches(&without_colons(inside), true)?;
        } else {
            precedence::check(head)?;
            done += &bracketed(head);
            done += &match is_closed {
                true => branches(&inside[head.len()..], in_alternatives)?,
                false => in_braces(&inside[head.len()..], in_alternatives)?,
            };
        }
        text = &rest[inside.len()..];
    }
    Ok(done + text)
}

/// Keeps the spaces beside each `|` and before the `}`, which the compiler would trim.
fn branches(mut text: &str, in_alternatives: bool) -> Result<String> {
    let mut done = Vec::new();
    loop {
        let end = find(text, "|");
        let mut branch = in_braces(&text[..end.unwrap_or(text.len())], in_alternatives)?;
        if branch.ends_with(' ') && !branch.contains("->") && !branch.contains("<-") {
            branch.pop();
            branch.push(hidden(' '));
        }
        if branch.starts_with(' ') && !done.is_empty() {
            branch.replace_range(..1, &hidden(' ').to_string());
        }
        done.push(branch);
        match end {
            Some(end) => text = &text[end + 1..],
            None => return Ok(done.join("|")),
        }
    }
}

/// Whether it holds alternatives.
fn has_bar(text: &str) -> bool {
    text.replace("||", "").contains('|')
}

fn ends_in_call(condition: &str) -> bool {
    let name = condition.trim().strip_suffix("()");
    let is_name = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
    name.is_some_and(|name| !is_name(name) && !has_bar(name) && !name.contains('{'))
}

fn bracketed(condition: &str) -> String {
    match ends_in_call(condition) {
        true => format!("({condition})"),
        false => condition.into(),
    }
}

/// Hides those that are outside further braces.
fn without_colons(mut text: &str) -> String {
    let mut done = String::new();
    while let Some(at) = find(text, ":") {
        done.push_str(&text[..at]);
        done.push(hidden(':'));
        text = &text[at + 1..];
    }
    done + text
}
