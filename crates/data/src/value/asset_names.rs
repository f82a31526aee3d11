//! What files and saves call each asset: its path, or a name that the game gave it.

use super::{AssetId, AssetKind};
use njin_app::Assets;
use njin_core::Result;
use njin_render::Texture;
use std::{cell::RefCell, collections::BTreeMap};

const WHITE: &str = "white";

/// Finds a texture inside another asset, such as a level, or returns `None` if the name is not its own.
type TextureFinder = fn(&mut Assets, &str) -> Option<Result<Texture>>;

type ByName = BTreeMap<(AssetKind, String), AssetId>;

#[derive(Clone, Default)]
pub(crate) struct AssetNames {
    given: ByName,
    pub(crate) finders: Vec<TextureFinder>,
    found: RefCell<ByName>,
    /// Placeholder handles for the files that saves name and the game lacks.
    missing: RefCell<ByName>,
}

impl AssetNames {
    pub(crate) fn give(&mut self, name: &str, asset: AssetId) {
        self.given.insert((asset.0, name.into()), asset);
    }

    pub(crate) fn load(&self, assets: &mut Assets, kind: AssetKind, name: &str) -> Result<AssetId> {
        let key = (kind, name.to_owned());
        if kind == AssetKind::Texture
            && let Some(found) = self.finders.iter().find_map(|find| find(assets, name))
        {
            let asset = AssetId::texture(found?);
            self.found.borrow_mut().insert(key, asset);
            return Ok(asset);
        }
        if let Some(&asset) = self.given.get(&key) {
            return Ok(asset);
        }
        if kind == AssetKind::Texture && name == WHITE {
            return Ok(AssetId::texture(Texture::WHITE));
        }
        kind.load(assets, name)
    }

    pub(crate) fn name(&self, assets: &Assets, asset: AssetId) -> Option<String> {
        let among = |names: &ByName| {
            let ((_, name), _) = names.iter().find(|(_, other)| **other == asset)?;
            Some(name.clone())
        };
        among(&self.given)
            .or_else(|| (asset == AssetId::texture(Texture::WHITE)).then(|| WHITE.into()))
            .or_else(|| asset.path(assets))
            .or_else(|| among(&self.found.borrow()))
            .or_else(|| among(&self.missing.borrow()))
    }

    /// A handle that draws and plays nothing, and that the next save writes as `path` again.
    pub(crate) fn placeholder(&self, kind: AssetKind, path: &str) -> AssetId {
        let mut missing = self.missing.borrow_mut();
        // The last generation of the last slots, which no game reaches.
        let unused = AssetId(kind, u64::from(u32::MAX) - missing.len() as u64);
        *missing.entry((kind, path.into())).or_insert(unused)
    }

    pub(crate) fn is_placeholder(&self, asset: AssetId) -> bool {
        self.missing.borrow().values().any(|other| *other == asset)
    }
}
