use njin_core::{Rect, Vec2};

/// Where the game's screen lies in the window.
#[derive(Clone, Copy, Debug)]
struct Mapping {
    offset: Vec2,
    scale: f32,
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            offset: Vec2::ZERO,
            scale: 1.0,
        }
    }
}

/// The position is kept in window pixels, so that a new mapping applies to a still cursor too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    pub(crate) in_window: Option<Vec2>,
    mapping: Mapping,
    next_mapping: Mapping,
}

impl Cursor {
    pub(crate) fn request_mapping(&mut self, offset: Vec2, scale: f32) {
        if offset.is_finite() && scale.is_normal() && scale > 0.0 {
            self.next_mapping = Mapping { offset, scale };
        }
    }

    pub(crate) fn adopt_mapping(&mut self) {
        self.mapping = self.next_mapping;
    }

    /// Returns the motion on screen: none when the cursor has just come in.
    pub(crate) fn move_to(&mut self, in_window: Vec2) -> Vec2 {
        let from = self.in_window.replace(in_window).unwrap_or(in_window);
        (in_window - from) / self.mapping.scale
    }

    pub(crate) fn leave(&mut self) {
        self.in_window = None;
    }

    pub(crate) fn on_screen(&self) -> Option<Vec2> {
        self.in_window.map(|point| self.to_screen(point))
    }

    pub(crate) fn to_screen(&self, in_window: Vec2) -> Vec2 {
        (in_window - self.mapping.offset) / self.mapping.scale
    }

    pub(crate) fn motion_to_screen(&self, in_window: Vec2) -> Vec2 {
        in_window / self.mapping.scale
    }

    pub(crate) fn to_window(&self, on_screen: Rect) -> Rect {
        let map = |point: Vec2| point * self.mapping.scale + self.mapping.offset;
        Rect::from_corners(map(on_screen.min()), map(on_screen.max()))
    }
}
