//! Reading and changing a TOML value by path.

use super::encode::marker_of;
use toml::{Table, Value};

/// The keys that lead to a value.
pub(super) type Path = Vec<String>;

pub(super) fn child(path: &[String], key: &str) -> Path {
    [path, &[key.into()]].concat()
}

/// Whether one path leads through the other.
pub(super) fn overlap(a: &[String], b: &[String]) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

pub(super) fn get<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, key| value.get(key))
}

/// Returns whether it had to replace another value with a table on the way.
pub(super) fn insert(root: &mut Value, path: &[String], value: Value) -> bool {
    let (mut slot, mut replaced) = (root, false);
    for key in path {
        if !slot.is_table() || marker_of(slot).is_some() {
            (*slot, replaced) = (Table::new().into(), true);
        }
        let table = slot.as_table_mut().expect("it was made a table above");
        slot = table.entry(key).or_insert(Table::new().into());
    }
    *slot = value;
    replaced
}

/// Removes a value and returns it.
pub(super) fn remove(root: &mut Value, path: &[String]) -> Option<Value> {
    let (key, parents) = path.split_last()?;
    let parent = parents.iter().try_fold(root, |it, key| it.get_mut(key))?;
    parent.as_table_mut()?.remove(key)
}
