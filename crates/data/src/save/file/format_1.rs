//! The checksum of format 1, which is of the parsed values and not of the text.

use crate::value::Value;
use crc32fast::Hasher;

pub(super) fn checksum(mut file: Value) -> String {
    if let Some(fields) = file.as_table_mut() {
        fields.remove("checksum");
    }
    let mut hasher = Hasher::new();
    hash(&file, &mut hasher);
    format!("{:08x}", hasher.finalize())
}

fn hash(value: &Value, hasher: &mut Hasher) {
    let mut put = |tag: u8, bytes: &[u8]| {
        hasher.update(&[tag]);
        hasher.update(bytes);
    };
    match value {
        Value::Bool(value) => put(b'b', &[(*value).into()]),
        Value::Int(value) => put(b'i', &value.to_le_bytes()),
        Value::Float(value) => put(b'f', &value.to_le_bytes()),
        Value::Text(value) => put(b's', value.as_bytes()),
        Value::List(items) => {
            put(b'l', &(items.len() as u64).to_le_bytes());
            items.iter().for_each(|item| hash(item, hasher));
        }
        Value::Table(fields) => {
            put(b't', &(fields.len() as u64).to_le_bytes());
            for (key, value) in fields {
                hasher.update(key.as_bytes());
                hash(value, hasher);
            }
        }
        // A file holds no live handles, so this is `None`.
        _ => put(b'n', &[]),
    }
}
