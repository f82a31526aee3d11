//! Changes to a compiled story. Each replaces one instruction by another, so paths stay good.

use serde_json::{Value, json};

/// The function that is called as each `#line:` tag ends.
pub(crate) const AT_LINE_TAG: &str = "njin_at_line_tag";

/// Returns whether there were any.
pub(super) fn mark_line_tags(value: &mut Value) -> bool {
    let mut found = false;
    if let Some(items) = value.as_array_mut() {
        let mut is_in_one = false;
        for index in 1..items.len() {
            let text = items[index].as_str().and_then(|it| it.strip_prefix('^'));
            let name = text.and_then(|it| Some(it.split_once(':')?.0.trim()));
            is_in_one |= items[index - 1] == "#" && name == Some("line");
            if items[index] == "/#" && std::mem::take(&mut is_in_one) {
                items[index] = json!(["/#", "ev", {"x()": AT_LINE_TAG}, "pop", "/ev", null]);
                found = true;
            }
        }
    }
    children(value).fold(found, |found, child| mark_line_tags(child) | found)
}

/// The compiler takes `list.item` for the count of visits to a stitch.
pub(super) fn mend_list_items(value: &mut Value, lists: &Value) {
    let name = value.get("CNT?").and_then(Value::as_str);
    let is_item = |name: &&str| {
        (name.split_once('.')).is_some_and(|(list, item)| !lists[list][item].is_null())
    };
    match name.filter(is_item) {
        Some(name) => *value = json!({"VAR?": name}),
        None => children(value).for_each(|child| mend_list_items(child, lists)),
    }
}

fn children(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    let (items, fields) = match value {
        Value::Array(items) => (Some(items), None),
        Value::Object(fields) => (None, Some(fields)),
        _ => (None, None),
    };
    items
        .into_iter()
        .flatten()
        .chain(fields.into_iter().flat_map(|it| it.values_mut()))
}
