//! The JSON around a save: its versions and its checksum.

use super::SaveData;
use crate::value::{Value, to_value};
use crc32fast::Hasher;
use njin_core::Result;
use njin_ecs::Registry;
use njin_files::{ParseError, parse_json};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    version: u32,
    /// Of all the rest. Whoever edits a save on purpose takes it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    game: SaveData,
}

pub(super) fn encode(game: SaveData, version: u32, world: &Registry) -> Result<String> {
    let mut file = File {
        format: FORMAT,
        version,
        checksum: None,
        game,
    };
    file.checksum = Some(checksum(&to_value(&file, world)?));
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

/// A save and its version, unless it is damaged or newer than `newest`.
pub(super) fn decode(path: &Path, bytes: Vec<u8>, newest: u32) -> Result<(SaveData, u32)> {
    let refuse = |why: String| Err(format!("{}: {why}", path.display()).into());
    let damaged = |mut error: ParseError| {
        error.message.insert_str(0, "the save is damaged: ");
        error
    };
    let Ok(text) = String::from_utf8(bytes) else {
        return refuse("the save is damaged: it is not text".into());
    };
    // A newer format may differ in all else, so this much is read without assuming a shape.
    let mut whole: Value = parse_json(path, &text).map_err(damaged)?;
    if let Some(&Value::Int(format)) = whole.get("format")
        && format > FORMAT.into()
    {
        return refuse(format!(
            "the save is from a newer version of the engine: its format is {format}, and this one reads {FORMAT}"
        ));
    }
    let stated = whole
        .as_table_mut()
        .and_then(|fields| fields.remove("checksum"));
    if stated.is_some_and(|stated| stated != Value::Text(checksum(&whole))) {
        return refuse("the save is damaged: its checksum does not match".into());
    }
    let File { version, game, .. } = parse_json(path, &text).map_err(damaged)?;
    if version > newest {
        return refuse(format!(
            "the save is from a newer version of the game: it is version {version}, and this one reads up to {newest}"
        ));
    }
    if let Err(why) = check_hierarchy(&game) {
        return refuse(format!("the save is damaged: {why}"));
    }
    Ok((game, version))
}

fn check_hierarchy(game: &SaveData) -> Result<(), &'static str> {
    let mut is_root = vec![true; game.entities.len()];
    for &child in game.entities.iter().flat_map(|entity| &entity.children) {
        let is_root = is_root
            .get_mut(child)
            .ok_or("a child is not among its entities")?;
        if !std::mem::take(is_root) {
            return Err("an entity has two parents");
        }
    }
    let mut pending: Vec<_> = (0..is_root.len()).filter(|&index| is_root[index]).collect();
    let mut reached = 0;
    while let Some(index) = pending.pop() {
        reached += 1;
        pending.extend(&game.entities[index].children);
    }
    if reached < is_root.len() {
        return Err("an entity is its own ancestor");
    }
    Ok(())
}

/// Of the values, not the text, so that a change of line ends or of indentation is no damage.
fn checksum(value: &Value) -> String {
    let mut hasher = Hasher::new();
    hash(value, &mut hasher);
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
