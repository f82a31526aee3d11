//! Settings one at a time, each by its path in a TOML table.

use super::encode::marked;
use std::collections::BTreeMap;
use toml::{Table, Value};

/// The keys that lead to a value.
pub(super) type Path = Vec<String>;
/// Single settings. Each is read, saved and lost apart from the others.
pub(super) type Choices = BTreeMap<Path, Value>;

pub(super) fn child(path: &[String], key: &str) -> Path {
    [path, &[key.into()]].concat()
}

pub(super) fn overlap(a: &[String], b: &[String]) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// Takes `table` apart, and the tables in it that are groups of settings.
pub(super) fn flatten(table: &Table, is_group: impl Fn(&[String]) -> bool) -> Choices {
    let (mut choices, mut groups) = (Choices::new(), vec![(Path::new(), table)]);
    while let Some((at, table)) = groups.pop() {
        for (key, value) in table {
            let path = child(&at, key);
            match value.as_table() {
                Some(inner) if is_group(&path) && marked(value).is_none() => {
                    groups.push((path, inner));
                }
                _ => _ = choices.insert(path, value.clone()),
            }
        }
    }
    choices
}

pub(super) fn get<'a>(table: &'a Table, path: &[String]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    (rest.iter()).try_fold(table.get(first)?, |value, key| value.get(key))
}

/// Returns whether a value that stood in the way had to make room for a table.
pub(super) fn insert(table: &mut Table, path: &[String], value: Value) -> bool {
    let [key, rest @ ..] = path else { return false };
    if rest.is_empty() {
        table.insert(key.clone(), value);
        return false;
    }
    let (mut inner, replaced) = match table.remove(key).map(|it| (marked(&it).is_some(), it)) {
        Some((false, Value::Table(inner))) => (inner, false),
        other => (Table::new(), other.is_some()),
    };
    let replaced = insert(&mut inner, rest, value) || replaced;
    table.insert(key.clone(), inner.into());
    replaced
}

/// Removes a value, and the tables that this leaves empty.
pub(super) fn remove(table: &mut Table, path: &[String]) {
    let [key, rest @ ..] = path else { return };
    if let (false, Some(inner)) = (rest.is_empty(), table.get_mut(key)) {
        let Value::Table(inner) = inner else { return };
        remove(inner, rest);
        if !inner.is_empty() {
            return;
        }
    }
    table.remove(key);
}

/// What turns `before` into `after`: first the removals, then the new values.
pub(super) fn edits(before: &Choices, after: Choices) -> Vec<(Path, Option<Value>)> {
    let gone = before.keys().filter(|path| !after.contains_key(*path));
    let mut edits: Vec<_> = gone.map(|path| (path.clone(), None)).collect();
    for (path, value) in after {
        // As text, since a NaN differs from itself.
        if before.get(&path).map(Value::to_string) != Some(value.to_string()) {
            edits.push((path, Some(value)));
        }
    }
    edits
}

/// The value that `read` makes from all the choices that it accepts, if there are any. The others
/// are removed and given to `reject`.
pub(super) fn sift<T>(
    choices: &mut Choices,
    read: impl Fn(&Choices) -> Result<T, toml::de::Error>,
    mut reject: impl FnMut(Path, &str),
) -> Option<T> {
    let (mut value, mut groups) = (None, vec![std::mem::take(choices)]);
    while let Some(mut group) = groups.pop() {
        let Some(middle) = group.keys().nth(group.len() / 2).cloned() else {
            continue;
        };
        let mut trial = choices.clone();
        trial.extend(group.clone());
        match read(&trial) {
            Ok(read) => (value, *choices) = (Some(read), trial),
            Err(error) if group.len() == 1 => reject(middle, error.message()),
            Err(_) => groups.extend([group.split_off(&middle), group]),
        }
    }
    value
}
