//! Where the cells of each kind of grid are.

use njin_core::{
    Vec2,
    glam::{IVec2, Mat2, ivec2},
    vec2,
};

/// How cells are laid out, as in Tiled. The box around cell (0, 0) has its top left corner at the
/// origin, unless [`Stagger`] shifts it or the grid is oblique.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Grid {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds: x runs down to the right, and y down to the left.
    Isometric,
    /// Diamonds in zigzag rows or columns.
    Staggered(Stagger),
    /// Hexagons, and the length in pixels of their two upright or level sides.
    Hexagonal(Stagger, f32),
    /// Parallelograms: each row is further right by `x` pixels, and each column lower by `y`.
    /// Cell (0, 0) has its first corner at the origin.
    Oblique(Vec2),
}

/// Which rows are shifted right, or which columns down, by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Stagger {
    /// Rows 1, 3, 5…
    OddRows,
    /// Rows 0, 2, 4…
    EvenRows,
    /// Columns 1, 3, 5…
    OddColumns,
    /// Columns 0, 2, 4…
    EvenColumns,
}

/// The order in which tiles are drawn on an orthogonal or oblique grid, always row by row. It shows
/// where they overlap. The other grids are drawn from the top, left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    #[serde(alias = "right-down")]
    RightDown,
    /// From the bottom left.
    #[serde(alias = "right-up")]
    RightUp,
    /// From the top right.
    #[serde(alias = "left-down")]
    LeftDown,
    /// From the bottom right.
    #[serde(alias = "left-up")]
    LeftUp,
}

impl Stagger {
    fn by_column(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// 1 for a row or column that is shifted.
    fn shift(self, line: i32) -> i32 {
        line & 1 ^ i32::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }
}

/// A grid with its cell size.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) size: Vec2,
}

impl Layout {
    /// The stagger, the box of a cell, and the distance between columns and between rows.
    fn staggered(self) -> Option<(Stagger, Vec2, Vec2)> {
        let (stagger, side) = match self.grid {
            Grid::Staggered(stagger) => (stagger, 0.0),
            Grid::Hexagonal(stagger, side) => (stagger, side),
            _ => return None,
        };
        // Tiled keeps these cells on whole pixels.
        let size = ((self.size / 2.0).floor() * 2.0).max(Vec2::splat(2.0));
        let step = (((size - side) / 2.0).trunc() + side).max(Vec2::ONE);
        let step = if stagger.by_column() {
            vec2(step.x, size.y)
        } else {
            vec2(size.x, step.y)
        };
        Some((stagger, size, step))
    }

    /// The bottom left corner of a cell or of the box around it, where its tile stands.
    pub(crate) fn foot(self, cell: IVec2) -> Vec2 {
        let Vec2 { x, y } = cell.as_vec2();
        if let Some((stagger, size, step)) = self.staggered() {
            let shift = match stagger.by_column() {
                true => vec2(0.0, stagger.shift(cell.x) as f32),
                false => vec2(stagger.shift(cell.y) as f32, 0.0),
            };
            return vec2(x, y) * step + shift * size / 2.0 + vec2(0.0, size.y);
        }
        match self.grid {
            Grid::Isometric => vec2(x - y, x + y + 2.0) * self.size / 2.0,
            _ => self.axes() * vec2(x, y + 1.0),
        }
    }

    pub(crate) fn center(self, cell: IVec2) -> Vec2 {
        let size = self.staggered().map_or(self.size, |(_, size, _)| size);
        let diagonal = match self.grid {
            Grid::Oblique(_) => self.axes() * vec2(1.0, -1.0),
            _ => vec2(size.x, -size.y),
        };
        self.foot(cell) + diagonal / 2.0
    }

    /// The corners of a cell, clockwise, from its foot. A corner may come twice.
    pub(crate) fn outline(self) -> Vec<Vec2> {
        let (by_column, size, step) = match (self.staggered(), self.grid) {
            (Some((stagger, size, step)), _) => (stagger.by_column(), size, step),
            (_, Grid::Isometric) => (false, self.size, self.size / 2.0),
            _ => {
                let corners = [Vec2::NEG_Y, vec2(1.0, -1.0), Vec2::X, Vec2::ZERO];
                return corners.map(|corner| self.axes() * corner).into();
            }
        };
        let (Vec2 { x: w, y: h }, tip) = (size, size - step);
        let corners = match by_column {
            true => [
                (tip.x, 0.0),
                (step.x, 0.0),
                (w, h / 2.0),
                (step.x, h),
                (tip.x, h),
                (0.0, h / 2.0),
            ],
            false => [
                (w / 2.0, 0.0),
                (w, tip.y),
                (w, step.y),
                (w / 2.0, h),
                (0.0, step.y),
                (0.0, tip.y),
            ],
        };
        let mut corners: Vec<_> = corners.map(|(x, y)| vec2(x, y - h)).into();
        corners.dedup();
        corners
    }

    pub(crate) fn cell_at(self, point: Vec2) -> IVec2 {
        if let Some((stagger, size, step)) = self.staggered() {
            // How far out a point is, where 1 is the cell's edge.
            let reach = |cell: &IVec2| {
                let away = (point - self.center(*cell)).abs() / size * 2.0;
                let (across, along, slope) = match stagger.by_column() {
                    true => (away.y, away.x, 2.0 * (1.0 - step.x / size.x)),
                    false => (away.x, away.y, 2.0 * (1.0 - step.y / size.y)),
                };
                across.max(along + across * slope)
            };
            let guess = (point / step).floor().as_ivec2();
            let near =
                [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|by| guess.saturating_sub(by));
            return near
                .into_iter()
                .min_by(|a, b| reach(a).total_cmp(&reach(b)))
                .unwrap_or(guess);
        }
        let Vec2 { x, y } = point / self.size;
        let cell = match self.grid {
            Grid::Isometric => vec2(y + x - 0.5, y - x + 0.5),
            Grid::Oblique(_) => self.axes().inverse() * point,
            _ => vec2(x, y),
        };
        cell.floor().as_ivec2()
    }

    /// A cell's column and row in drawing order. The cells of such a row are level, unless an
    /// oblique grid slopes.
    pub(crate) fn slot(self, cell: IVec2) -> IVec2 {
        match (self.grid, self.column_stagger()) {
            (Grid::Isometric, _) => ivec2((cell.x - cell.y) >> 1, cell.x + cell.y),
            (_, Some(stagger)) => ivec2(cell.x >> 1, 2 * cell.y + stagger.shift(cell.x)),
            _ => cell,
        }
    }

    /// The inverse of [`slot`](Self::slot).
    pub(crate) fn cell_in(self, IVec2 { x, y }: IVec2) -> IVec2 {
        match (self.grid, self.column_stagger()) {
            (Grid::Isometric, _) => ivec2(((y + 1) >> 1) + x, (y >> 1) - x),
            (_, Some(stagger)) => ivec2(2 * x + stagger.shift(y), y >> 1),
            _ => ivec2(x, y),
        }
    }

    fn column_stagger(self) -> Option<Stagger> {
        match self.grid {
            Grid::Staggered(stagger) | Grid::Hexagonal(stagger, _) if stagger.by_column() => {
                Some(stagger)
            }
            _ => None,
        }
    }

    fn axes(self) -> Mat2 {
        let skew = if let Grid::Oblique(skew) = self.grid {
            skew
        } else {
            Vec2::ZERO
        };
        Mat2::from_cols(vec2(self.size.x, skew.y), vec2(skew.x, self.size.y))
    }
}
