//! Renames the parameters that could be made to point at themselves.
//!
//! `-> knot(x)` for `== knot(ref x)` replaces the temporary `x` by a reference to `x`, and the runtime
//! then follows it until the stack overflows.

use serde_json::Value;
use std::collections::BTreeSet;

/// `referred` are the variables that are passed by reference anywhere. `count` numbers the new names.
pub(super) fn rename(container: &mut Value, referred: &BTreeSet<String>, count: &mut usize) {
    let Some(content) = container.as_array_mut() else {
        return;
    };
    let named = content.last_mut().and_then(Value::as_object_mut);
    named
        .into_iter()
        .flat_map(|it| it.values_mut())
        .for_each(|it| rename(it, referred, count));
    let parameters = content.iter().map_while(|item| item["temp="].as_str());
    let risky: Vec<_> = parameters.filter_map(|name| referred.get(name)).collect();
    for name in risky {
        *count += 1;
        replace(container, name, &format!("{name}${count}"));
    }
}

fn replace(value: &mut Value, old: &str, new: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
        Value::Object(fields) => {
            let diverts_to_variable = fields.contains_key("var");
            for (key, value) in fields {
                let is_variable =
                    ["temp=", "VAR?", "^var"].contains(&key.as_str()) || diverts_to_variable;
                match is_variable && value == old {
                    true => *value = new.into(),
                    false => replace(value, old, new),
                }
            }
        }
        _ => {}
    }
}
