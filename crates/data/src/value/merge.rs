//! The three-way merge that every hot reload uses.

use super::{Layer, Value, read, write::WriteState};
use serde::{Serialize, de::DeserializeOwned};

/// Applies an edit of a file to a value that the game may have changed too. `old` and `new` are what
/// the file gave before and gives now. The fields that differ between them are taken from `new`, and
/// the rest from `live`. A list or a vector counts as one field.
///
/// Where the game and the file have both changed a field, the file wins. Swap `live` and `new` to let
/// the game win, as a level does for its layers.
///
/// Scene files, prefabs and levels all reload through this merge. It uses serde, so it
/// resets `#[serde(skip)]` fields. If the type rejects the mix of fields, the result is `new`.
///
/// ```
/// # use njin_core::Transform;
/// let (old, new) = (Transform::at(0.0, 0.0), Transform::at(0.0, 0.0).rotation(1.0));
/// let live = Transform::at(50.0, 9.0);
/// assert_eq!(njin_data::merge(live, &old, &new), live.rotation(1.0));
/// ```
pub fn merge<T: Clone + PartialEq + Serialize + DeserializeOwned>(live: T, old: &T, new: &T) -> T {
    if old == new {
        return live;
    }
    let mixed = || {
        let [live, old, new] =
            [&live, old, new].map(|value| WriteState::default().write(value).ok());
        let merged = merge_values(live?, &old?, &new?);
        read::without_context(Layer::written(&merged)).ok()
    };
    let mixed = (live != *old).then(mixed).flatten();
    mixed.unwrap_or_else(|| new.clone())
}

/// `live`, with the fields that differ between `old` and `new` taken from `new`.
pub(crate) fn merge_values(live: Value, old: &Value, new: &Value) -> Value {
    match (live, old, new) {
        (live, ..) if old == new => live,
        // Other keys mean another variant of an enum, which cannot be mixed with this one.
        (Value::Table(live), Value::Table(old), Value::Table(new)) if old.keys().eq(new.keys()) => {
            let fields = live.into_iter().map(|(key, live)| {
                let value = match (old.get(&key), new.get(&key)) {
                    (Some(old), Some(new)) => merge_values(live, old, new),
                    _ => live,
                };
                (key, value)
            });
            Value::Table(fields.collect())
        }
        _ => new.clone(),
    }
}
