//! Where the levels of a project are, and which touch.

use super::json::{self, Layout};
use crate::{Neighbor, Side, document::LevelData, leftovers::Leftovers};
use njin_core::{Result, Vec2, vec2};
use std::collections::BTreeMap;

fn side(code: &str) -> Option<Side> {
    Some(match code {
        "n" => Side::North,
        "s" => Side::South,
        "e" => Side::East,
        "w" => Side::West,
        "ne" => Side::NorthEast,
        "nw" => Side::NorthWest,
        "se" => Side::SouthEast,
        "sw" => Side::SouthWest,
        ">" => Side::Above,
        "<" => Side::Below,
        "o" => Side::Overlapping,
        _ => return None,
    })
}

/// Each level with its name, place and neighbours filled in.
pub(super) fn arrange<'a>(
    worlds: &'a [json::World],
    leftovers: &mut Leftovers,
) -> Result<Vec<(&'a json::Level, LevelData)>> {
    let mut arranged = Vec::new();
    for world in worlds {
        // Two worlds may each have a `Level_0`.
        let name = |level: &json::Level| match worlds.len() {
            1 => level.identifier.clone(),
            _ => format!("{}/{}", world.identifier, level.identifier),
        };
        let by_iid: BTreeMap<_, _> = world
            .levels
            .iter()
            .map(|level| (&level.iid, level))
            .collect();
        // The file gives these layouts neither positions nor neighbours.
        let line = match world.world_layout {
            Some(Layout::LinearHorizontal) => Some((Vec2::X, [Side::West, Side::East])),
            Some(Layout::LinearVertical) => Some((Vec2::Y, [Side::North, Side::South])),
            Some(Layout::Free | Layout::GridVania) | None => None,
        };
        let mut end = Vec2::ZERO;
        for (index, level) in world.levels.iter().enumerate() {
            let mut data = LevelData::default();
            (data.info.name, data.info.depth) = (name(level), level.world_depth);
            data.position = vec2(level.world_x as f32, level.world_y as f32);
            let mut touch = |other, side| {
                data.info.neighbors.push(Neighbor {
                    level: name(other),
                    side,
                })
            };
            if let Some((along, sides)) = line {
                for (other, side) in [index.wrapping_sub(1), index + 1].into_iter().zip(sides) {
                    if let Some(other) = world.levels.get(other) {
                        touch(other, side);
                    }
                }
                data.position = end;
                end += along * vec2(level.px_wid as f32, level.px_hei as f32);
            } else {
                for json::Neighbor { level_iid, dir } in &level.neighbors {
                    let unknown =
                        |what| format!("level `{}`: unknown neighbour `{what}`", name(level));
                    match by_iid.get(level_iid) {
                        Some(other) => touch(other, side(dir).ok_or_else(|| unknown(dir))?),
                        None => leftovers.note(unknown(level_iid)),
                    }
                }
            }
            arranged.push((level, data));
        }
    }
    Ok(arranged)
}
