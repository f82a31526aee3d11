//! Joins the changes of a level's file with those that the game has made to what it spawned.

use crate::{Backdrop, Tile, Tilemap, Tileset};
use njin_core::Transform;
use njin_render::Sprite;
use rustc_hash::FxHashSet;

pub(crate) trait Merge: Clone {
    /// `self`, which the file gives now, with each part in which the game's `now` differs from the
    /// `old` one that the file gave before. So if both have changed a part, the game's stays.
    #[must_use]
    fn merge(self, old: &Self, now: &Self) -> Self;
}

/// The same for a component that the file or the game may have added or taken away.
pub(crate) fn component<T: Merge>(new: &Option<T>, old: &Option<T>, now: Option<T>) -> Option<T> {
    match old {
        Some(old) => Some(new.clone()?.merge(old, &now?)),
        None => new.clone().or(now),
    }
}

macro_rules! keep_changed {
    ($new:expr, $old:expr, $now:expr; $($field:ident),*) => {$(
        if $now.$field != $old.$field {
            $new.$field = $now.$field;
        }
    )*};
}

impl Merge for Transform {
    fn merge(mut self, old: &Self, now: &Self) -> Self {
        keep_changed!(self, old, now; position, rotation, scale);
        self
    }
}

impl Merge for Sprite {
    fn merge(mut self, old: &Self, now: &Self) -> Self {
        // The file's part of its own texture means nothing in another.
        if now.texture != old.texture {
            (self.texture, self.source) = (now.texture, now.source);
        }
        keep_changed!(self, old, now; source, origin, tint, flash, flash_color, layer, y_offset);
        keep_changed!(self, old, now; flip_x, flip_y, visible, blend, shader);
        self
    }
}

impl Merge for Backdrop {
    fn merge(mut self, old: &Self, now: &Self) -> Self {
        self.sprite = self.sprite.merge(&old.sprite, &now.sprite);
        keep_changed!(self, old, now; parallax, repeat_x, repeat_y);
        self
    }
}

impl Merge for Tilemap {
    fn merge(mut self, old: &Self, now: &Self) -> Self {
        keep_changed!(self, old, now; layer, tint, blend, parallax, y_sort, visible);
        let (new, old, now) = (&mut self.tiles, &old.tiles, &now.tiles);
        keep_changed!(new, old, now; layout, order, all_solid);
        if !now.tileset.is(&old.tileset) {
            new.tileset = now.tileset.clone();
        }
        for (cell, tile) in now.cells.changes_since(&old.cells) {
            let tile =
                tile.map(|tile| renumbered(tile, &now.tileset, &new.tileset).unwrap_or(tile));
            new.cells.set(cell, tile);
        }
        if now.loose.len() != old.loose.len() {
            let mut emptied: FxHashSet<_> =
                old.loose.iter().map(|tile| tile.cell(old.layout)).collect();
            for tile in &now.loose {
                emptied.remove(&tile.cell(old.layout));
            }
            new.loose
                .retain(|tile| !emptied.contains(&tile.cell(new.layout)));
        }
        self
    }
}

/// Tiled moves the ids of a tileset when one before it grows or goes.
fn renumbered(tile: Tile, from: &Tileset, to: &Tileset) -> Option<Tile> {
    let (part, id) = from.part(tile.id())?;
    let mut namesakes = to.parts().iter().filter(|other| other.name == part.name);
    let only = namesakes.next().filter(|_| namesakes.next().is_none())?;
    Some(Tile::new(only.first_id + id).with_flags_of(tile.0))
}
