//! Finds room for small textures on the pages of one texture array.
//!
//! Nothing is padded: the shaders never sample outside a sprite's own texels.

use etagere::{AllocId, AtlasAllocator, size2};
use njin_core::{UVec2, uvec2};

/// The largest texture that WebGL2 promises.
pub(crate) const PAGE_SIDE: u32 = 2048;
const MAX_TEXTURE_SIDE: u32 = PAGE_SIDE / 2;
/// A gigabyte; past that, each texture gets a GPU texture of its own.
const MAX_PAGES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Allocation {
    pub(crate) page: u8,
    pub(crate) corner: UVec2,
    id: AllocId,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pages: Vec<AtlasAllocator>,
    retired: Vec<Allocation>,
}

impl Atlas {
    pub(crate) fn allocate(&mut self, size: UVec2) -> Option<Allocation> {
        if size.max_element() > MAX_TEXTURE_SIDE {
            return None;
        }
        (0..MAX_PAGES).find_map(|page| {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(
                    PAGE_SIDE as i32,
                    PAGE_SIDE as i32,
                )));
            }
            let found = self.pages[page].allocate(size2(size.x as i32, size.y as i32))?;
            let corner = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Allocation {
                page: page as u8,
                corner,
                id: found.id,
            })
        })
    }

    /// Frees `allocation` when the next frame begins, since this one may already point at it.
    pub(crate) fn retire(&mut self, allocation: Allocation) {
        self.retired.push(allocation);
    }

    pub(crate) fn free_retired(&mut self) {
        for allocation in self.retired.drain(..) {
            self.pages[usize::from(allocation.page)].deallocate(allocation.id);
        }
        while self.pages.pop_if(|page| page.is_empty()).is_some() {}
    }

    pub(crate) fn pages(&self) -> usize {
        self.pages.len()
    }
}
