//! Carries what has changed in a file over to a value that the game may have changed too.

use crate::value::Value;

/// `live`, with the fields that differ between `old` and `new` taken from `new`.
pub(super) fn merge(live: Value, old: &Value, new: &Value) -> Value {
    match (live, old, new) {
        (live, ..) if old == new => live,
        // Other keys mean another variant of an enum, which cannot be mixed with this one.
        (Value::Table(live), Value::Table(old), Value::Table(new)) if old.keys().eq(new.keys()) => {
            let fields = live.into_iter().map(|(key, live)| {
                let value = match (old.get(&key), new.get(&key)) {
                    (Some(old), Some(new)) => merge(live, old, new),
                    _ => live,
                };
                (key, value)
            });
            Value::Table(fields.collect())
        }
        _ => new.clone(),
    }
}
