//! Tells whether entities may have changed rows, which change ticks do not show.

use crate::Registry;

/// Compare it with an earlier one of the same registry, to know whether something that was worked out
/// from its tables still holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Whatever moves an entity raises one of these, or lowers the first and raises the second.
    components: usize,
    removals: usize,
}

impl Registry {
    /// It stays the same only while every entity stays in its row. It takes time in proportion to the
    /// number of tables and component types.
    pub fn revision(&self) -> Revision {
        let tables = self.world.storages().tables.iter();
        let removed = self.world.removed_components().iter();
        Revision {
            components: (tables.map(|it| it.entities().len() * it.component_count())).sum(),
            removals: removed.fold(0, |sum: usize, (_, it)| {
                sum.wrapping_add(it.oldest_message_count().wrapping_add(it.len()))
            }),
        }
    }

    /// How often a snapshot has been restored, which changes values and marks none as changed.
    pub fn restore_count(&self) -> u64 {
        self.restores
    }
}
