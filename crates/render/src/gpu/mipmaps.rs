//! Makes the smaller levels of smooth textures. It works on the CPU, where the pixels are kept
//! anyway, since WebGL2 cannot draw one level of a texture while it reads another.

use crate::textures::{MIP_BLOCK, MIP_LEVELS};
use njin_core::UVec2;

/// Scratch memory past this number of texels is not kept for the next update.
const KEPT_TEXELS: usize = 1 << 20;

/// A rectangle of premultiplied texels, within rows that may be longer.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    /// From its first texel on.
    pub(super) texels: &'a [[u8; 4]],
    pub(super) stride: u32,
    pub(super) size: UVec2,
}

/// The corners of the area to halve again when the one from `min` to `max` has changed.
pub(super) fn affected((min, max): (UVec2, UVec2), size: UVec2, repeats: bool) -> (UVec2, UVec2) {
    if repeats {
        return (UVec2::ZERO, size);
    }
    let end = max.map(|side| side.next_multiple_of(MIP_BLOCK));
    (min / MIP_BLOCK * MIP_BLOCK, end.min(size))
}

/// The size and the number of levels of the GPU texture for a picture outside the atlas.
pub(super) fn layout(size: UVec2, repeats: bool) -> (UVec2, u32) {
    match repeats {
        true => (size, MIP_LEVELS.min(size.max_element().ilog2() + 1)),
        false => (
            size.map(|side| side.next_multiple_of(MIP_BLOCK)),
            MIP_LEVELS,
        ),
    }
}

/// Its buffers are kept so that a texture that changes in every frame does not allocate.
#[derive(Default)]
pub(super) struct Mipmapper([Vec<[u8; 4]>; 2]);

impl Mipmapper {
    /// Calls `emit` with each level of `patch` from 1 up to, but not including, `levels`.
    ///
    /// An odd side rounds up into the padding. A texture that repeats has none, so it rounds down.
    pub(super) fn halve_repeatedly(
        &mut self,
        patch: Patch,
        levels: u32,
        repeats: bool,
        mut emit: impl FnMut(u32, Patch),
    ) {
        let [mut new, mut old] = self.0.each_mut();
        let mut size = patch.size;
        for level in 1..levels {
            let larger = if level == 1 { patch } else { packed(old, size) };
            size = ((size + u32::from(!repeats)) / 2).max(UVec2::ONE);
            halve(larger, size, new);
            emit(level, packed(new, size));
            std::mem::swap(&mut new, &mut old);
        }
        for buffer in &mut self.0 {
            buffer.clear();
            buffer.shrink_to(KEPT_TEXELS);
        }
    }
}

fn packed(texels: &[[u8; 4]], size: UVec2) -> Patch<'_> {
    Patch {
        texels,
        stride: size.x,
        size,
    }
}

/// Averages squares of four texels. Past the edge, the last row or column counts twice.
fn halve(from: Patch, size: UVec2, out: &mut Vec<[u8; 4]>) {
    out.clear();
    out.reserve(size.element_product() as usize);
    let last = from.size - 1;
    let row = |y: u32| &from.texels[(y.min(last.y) * from.stride) as usize..];
    for y in 0..size.y {
        let (upper, lower) = (row(2 * y), row(2 * y + 1));
        out.extend((0..size.x).map(|x| {
            let (left, right) = (2 * x as usize, (2 * x + 1).min(last.x) as usize);
            mean([upper[left], upper[right], lower[left], lower[right]])
        }));
    }
}

/// Sums all channels at once, each in 16 bits of one word, which is quick in a debug build too.
fn mean([a, b, c, d]: [[u8; 4]; 4]) -> [u8; 4] {
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let spread = |texel| {
        let word = u64::from(u32::from_le_bytes(texel));
        (word | word << 24) & LOW_BYTES
    };
    let sum = spread(a) + spread(b) + spread(c) + spread(d) + 0x0002_0002_0002_0002;
    let means = (sum >> 2) & LOW_BYTES;
    ((means | means >> 24) as u32).to_le_bytes()
}
