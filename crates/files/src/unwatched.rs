//! Stands in for the watcher in a build without the `watch` feature.

use crate::{AssetKey, AssetSource};
use std::sync::Once;

/// Would report which assets have changed, but this build lacks the `watch` feature.
#[derive(Debug)]
pub struct AssetWatcher(AssetSource);

impl AssetWatcher {
    /// A watcher that never reports a change.
    pub fn new(source: &AssetSource) -> Self {
        Self(source.clone())
    }

    /// Logs a warning, once per process, unless the asset is embedded.
    pub fn watch(&mut self, key: &AssetKey) {
        static WARNED: Once = Once::new();
        if !self.0.places_on_disk(key).is_empty() {
            WARNED.call_once(|| tracing::warn!("hot reload needs njin-files' `watch` feature"));
        }
    }

    /// Always `false`.
    pub fn is_watching(&self) -> bool {
        false
    }

    /// Always empty.
    pub fn changed(&mut self) -> Vec<AssetKey> {
        Vec::new()
    }
}
