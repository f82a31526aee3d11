//! Finds room for small textures on the pages of one texture array.
//!
//! The shaders never sample outside a sprite's own texels, so there are no gutters. Mipmapped
//! textures have pages of their own, where each starts on a texel of the smallest level.

use crate::textures::MIP_BLOCK;
use etagere::{AllocId, AllocatorOptions, AtlasAllocator, size2};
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

struct Page {
    allocator: AtlasAllocator,
    mipmapped: bool,
}

impl Page {
    fn new(mipmapped: bool) -> Self {
        let square = |side: u32| size2(side as i32, side as i32);
        let options = AllocatorOptions {
            alignment: square(if mipmapped { MIP_BLOCK } else { 1 }),
            ..AllocatorOptions::default()
        };
        Self {
            allocator: AtlasAllocator::with_options(square(PAGE_SIDE), &options),
            mipmapped,
        }
    }
}

#[derive(Default)]
pub(crate) struct Atlas {
    pages: Vec<Page>,
    retired: Vec<Allocation>,
}

impl Atlas {
    pub(crate) fn allocate(&mut self, size: UVec2, mipmapped: bool) -> Option<Allocation> {
        if size.max_element() > MAX_TEXTURE_SIDE {
            return None;
        }
        (0..MAX_PAGES).find_map(|index| {
            if index == self.pages.len() {
                self.pages.push(Page::new(mipmapped));
            }
            let page = &mut self.pages[index];
            if page.mipmapped != mipmapped {
                *page = page.allocator.is_empty().then(|| Page::new(mipmapped))?;
            }
            let found = (page.allocator).allocate(size2(size.x as i32, size.y as i32))?;
            let corner = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Allocation {
                page: index as u8,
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
            self.pages[usize::from(allocation.page)]
                .allocator
                .deallocate(allocation.id);
        }
        while self
            .pages
            .pop_if(|page| page.allocator.is_empty())
            .is_some()
        {}
    }

    pub(crate) fn has_mipmaps(&self) -> bool {
        self.pages.iter().any(|page| page.mipmapped)
    }

    pub(crate) fn pages(&self) -> usize {
        self.pages.len()
    }
}
