//! Rewrites the conditions and tunnels that bladeink's compiler misreads.
//!
//! It knows `- else:` in that spelling alone, takes a condition that ends in `()` for one function's name,
//! and takes any colon in braces for the end of a condition. It also misses a tunnel after text.

use super::{choices::find, escapes::hidden};

/// `in_block` is whether earlier lines have left a brace open.
pub(super) fn simplify(line: &str, in_block: bool) -> String {
    let text = line.trim_start();
    let branch = text
        .strip_prefix('-')
        .filter(|it| in_block && !it.starts_with('>'));
    let indent = &line[..line.len() - text.len()];
    match branch.and_then(|it| it.split_once(':')) {
        Some((condition, rest)) if condition.trim() == "else" || ends_in_call(condition) => {
            format!(
                "{indent}- {}:{}",
                bracketed(condition.trim()),
                in_braces(rest)
            )
        }
        _ => in_braces(line),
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

fn in_braces(mut text: &str) -> String {
    let mut done = String::new();
    while let Some((before, rest)) = text.split_once('{') {
        done.extend([before, "{"]);
        let inside = &rest[..find(rest, "}").unwrap_or(rest.len())];
        let head = &inside[..find(inside, ":").unwrap_or(inside.len())];
        let is_closed = inside.len() < rest.len();
        let has_sign = head.trim_start().starts_with(['&', '!', '~']);
        if is_closed && head != inside && (has_sign || has_bar(head)) {
            done += &in_braces(&without_colons(inside));
        } else {
            done.extend([bracketed(head), in_braces(&inside[head.len()..])]);
        }
        text = &rest[inside.len()..];
    }
    done + text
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
