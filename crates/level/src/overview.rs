//! Draws a large map that is seen from far away as pictures of its tiles' colours, so that the work is
//! bounded by the screen's pixels.

use crate::blocks::{FRAMES_KEPT, Style};
use crate::{Tile, grid::Layout, picture::Picture, tiles::Tiles, view::Sight};
use njin_core::{Color, IVec2, Transform, Vec2, ivec2};
use njin_render::{Draw, Graphics, Image, Sprite, Texture};
use rustc_hash::FxHashMap;

/// An overview is for cells that cover fewer pixels than this,
const MAX_CELL_PIXELS: f32 = 4.0;
/// and only when more than this many may be in view.
const FEWEST_CELLS: f32 = 262_144.0;
/// The side of one picture, in texels.
const PAGE: i32 = 128;
/// The most pages across a view, which only a map that is squeezed on one axis reaches.
const MAX_PAGES_ACROSS: f32 = 32.0;
/// With texels larger than two to this power, any map is less than a pixel.
const MAX_POWER: i32 = 64;

#[derive(Default)]
pub(crate) struct Overview {
    /// By the power of two that is a texel's side, and the page's place.
    pages: FxHashMap<(i32, IVec2), Page>,
    colors: FxHashMap<u32, [u8; 4]>,
    /// The textures that the colours are from, each with its revision then.
    sources: FxHashMap<Texture, Option<u64>>,
    /// The powers that `pages` may have.
    powers: Vec<i32>,
}

struct Page {
    /// `None` if it is clear.
    picture: Option<Picture>,
    last_seen: u64,
}

/// The area that a cell covers, in the map's own units.
fn cell_area(layout: Layout) -> f32 {
    let step = |cell| (layout.center(cell) - layout.center(IVec2::ZERO)) / 2.0;
    step(ivec2(2, 0)).perp_dot(step(ivec2(0, 2))).abs()
}

fn texel_side(power: i32) -> f32 {
    njin_core::math::powi(2.0, power)
}

pub(crate) fn is_needed(
    tiles: &Tiles,
    Sight {
        area: seen, pixels, ..
    }: Sight,
) -> bool {
    let area = cell_area(tiles.layout);
    let cells = (seen.width * seen.height / area).min(tiles.cells.capacity() as f32);
    area * pixels.element_product() < MAX_CELL_PIXELS && cells > FEWEST_CELLS
}

impl Overview {
    pub(crate) fn touch(&mut self, layout: Layout, cell: IVec2) {
        let centre = layout.center(cell);
        for &power in &self.powers {
            let side = texel_side(power) * PAGE as f32;
            let [min, max] = [-1.0, 1.0].map(|way| ((centre + way * layout.size) / side).floor());
            for y in min.y as i32..=max.y as i32 {
                for x in min.x as i32..=max.x as i32 {
                    self.pages.remove(&(power, ivec2(x, y)));
                }
            }
        }
    }

    /// Frees the pages that have long been unseen.
    pub(crate) fn end_frame(&mut self, frame: u64) {
        (self.pages).retain(|_, page| frame - page.last_seen < FRAMES_KEPT);
        if self.pages.is_empty() {
            self.powers.clear();
        }
    }

    pub(crate) fn draw(
        &mut self,
        tiles: &Tiles,
        draw: &mut Draw,
        style: &Style,
        Sight {
            area: seen, pixels, ..
        }: Sight,
        frame: u64,
    ) {
        let graphics = draw.graphics().clone();
        if (self.sources.iter()).any(|(&it, &then)| graphics.texture_revision(it) != then) {
            *self = Self::default();
        }
        // A texel covers from one to two pixels across.
        let widest = seen.size().max_element() / (MAX_PAGES_ACROSS * PAGE as f32);
        let least = pixels.max_element().recip().max(widest);
        let power = (njin_core::math::log2(least).ceil() as i32).max(-MAX_POWER);
        if power > MAX_POWER {
            return;
        }
        if !self.powers.contains(&power) {
            self.powers.push(power);
        }
        let texel = texel_side(power);
        let side = texel * PAGE as f32;
        let [min, max] = [seen.min(), seen.max()].map(|corner| (corner / side).floor().as_ivec2());
        for place in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))) {
            let corner = place.as_vec2() * side;
            let picture = match self.pages.remove(&(power, place)) {
                Some(page) => page.picture,
                None => self.paint(tiles, &graphics, corner, texel),
            };
            if let Some(picture) = &picture {
                let at = Transform::from(corner).scale(Vec2::splat(texel));
                let sprite = Sprite::new(picture.texture).origin(Vec2::ZERO);
                // On a y-sorted layer, it lies under all that stands on the map.
                let sprite = sprite
                    .tint(style.tint)
                    .blend(style.blend)
                    .y_offset(f32::MIN);
                let call = draw.sprite(sprite.layer(style.layer), style.place.at.then(at));
                style.place.restrict(call);
            }
            let page = Page {
                picture,
                last_seen: frame,
            };
            self.pages.insert((power, place), page);
        }
    }

    /// Each texel has the colour of the tile at its centre.
    fn paint(
        &mut self,
        tiles: &Tiles,
        graphics: &Graphics,
        corner: Vec2,
        texel: f32,
    ) -> Option<Picture> {
        let mut image = Image::filled(PAGE as u32, PAGE as u32, Color::TRANSPARENT);
        let mut reader = tiles.cells.reader();
        for (index, pixel) in (0..).zip(image.pixels_mut()) {
            let point = corner + (ivec2(index % PAGE, index / PAGE).as_vec2() + 0.5) * texel;
            if let Some(tile) = reader(tiles.layout.cell_at(point)) {
                *pixel = self.color_of(tiles, graphics, tile);
            }
        }
        let is_clear = image.pixels().iter().all(|pixel| pixel[3] == 0);
        (!is_clear).then(|| Picture::own(graphics, image, None).ok())?
    }

    /// The mean colour of a tile's first frame, as opaque as the share of a cell that it would fill.
    fn color_of(&mut self, tiles: &Tiles, graphics: &Graphics, tile: Tile) -> [u8; 4] {
        let mut find = || {
            let (at, sprite) =
                tiles.sprite_of(tile, Default::default(), &mut Default::default())?;
            let (texture, source) = (sprite.texture, sprite.source?);
            (self.sources).insert(texture, graphics.texture_revision(texture));
            let mean = graphics.mean_color(texture, source).unwrap_or(Color::WHITE);
            let covered = (source.size() * at.scale).element_product().abs() * mean.a;
            Some(
                mean.alpha((covered / cell_area(tiles.layout)).min(1.0))
                    .to_rgba8(),
            )
        };
        *(self.colors.entry(tile.id())).or_insert_with(|| find().unwrap_or_default())
    }
}
