//! Finds each panel of the last frame again, in time that does not grow with their number.

use super::{PanelState, Role, Site};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Made when a frame opens its first panel.
#[derive(Clone, Default)]
pub(super) struct Lookup {
    pub(super) is_current: bool,
    /// Two for each panel, with its title and without, in order.
    entries: Vec<Entry>,
    /// For each panel, how many of its role lie under it.
    pub(super) depths: Vec<usize>,
    /// How many panels each role has.
    counts: [usize; 3],
    by_height: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u64,
    panel: usize,
    /// In the first entry of a key: so many from here on are known to be shown.
    shown: usize,
}

pub(super) fn key(site: Site, role: Role, title: Option<&str>) -> u64 {
    let mut hasher = DefaultHasher::new();
    let place = match site {
        Site::Call(call) => u64::from(call.line()) << 32 | u64::from(call.column()),
        Site::Id(id) => id,
    };
    (place, role as u8, title).hash(&mut hasher);
    hasher.finish()
}

impl Lookup {
    pub(super) fn update(&mut self, panels: &[PanelState]) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.entries.clear();
        for (panel, it) in panels.iter().enumerate() {
            let keys = [Some(&*it.title), None].map(|title| key(it.site, it.role, title));
            (self.entries).extend(keys.map(|key| Entry {
                key,
                panel,
                shown: 0,
            }));
        }
        self.entries.sort_unstable();

        self.by_height.clear();
        self.by_height.extend(0..panels.len());
        (self.by_height).sort_unstable_by_key(|&panel| panels[panel].raised);
        self.depths.resize(panels.len(), 0);
        self.counts = [0; 3];
        for &panel in &self.by_height {
            let count = &mut self.counts[panels[panel].role as usize];
            self.depths[panel] = std::mem::replace(count, *count + 1);
        }
    }

    /// The first panel with this key that is not shown yet, and that `fits`.
    pub(super) fn find(
        &mut self,
        key: u64,
        panels: &[PanelState],
        fits: impl Fn(&PanelState) -> bool,
    ) -> Option<usize> {
        let first = self.entries.partition_point(|entry| entry.key < key);
        let rest = self.entries[first..]
            .iter()
            .skip(self.entries.get(first)?.shown);
        let mut rest = (rest.take_while(|entry| entry.key == key)).map(|entry| entry.panel);
        let shown = rest.clone().take_while(|&it| panels[it].shown).count();
        let found = rest.find(|&it| !panels[it].shown && fits(&panels[it]));
        self.entries[first].shown += shown;
        found
    }

    /// Notes a new panel, which lies on top.
    pub(super) fn add(&mut self, role: Role) {
        self.depths.push(self.counts[role as usize]);
        self.counts[role as usize] += 1;
    }
}
