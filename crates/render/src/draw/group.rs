//! Calls that are moved, or put off, together.

use super::{Draw, Space, call::Command};
use crate::camera::{affine, bounds_under};
use njin_core::{Rect, Transform};
use std::ops::Range;

/// The transform of the calls being made.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) transform: Transform,
    /// What a y-sorted layer sorts them all by.
    pub(super) y: f32,
}

/// Calls that [`Draw::record`] has held back. It is good for one frame.
#[derive(Clone, Debug, Default)]
pub struct Recorded {
    frame: u64,
    commands: Range<usize>,
}

impl Draw {
    /// Moves, turns and scales all that `calls` draws, as a parent does its children. It may be nested.
    ///
    /// On a y-sorted layer the calls sort together, by the y of `at`. [`sprite_table`](Self::sprite_table)
    /// and [`particles`](Self::particles) are not affected.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.with_transform(Transform::at(16.0, 16.0).scale(vec2(2.0, 2.0)), |draw| {
    ///     draw.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::RED);
    /// });
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(23, 23), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_transform<T>(
        &mut self,
        at: impl Into<Transform>,
        calls: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (at, outer) = (at.into(), self.scope);
        self.scope = Some(Scope {
            transform: outer.map_or(at, |outer| outer.transform.then(at)),
            y: outer.map_or(at.position.y, |outer| outer.y),
        });
        let result = calls(self);
        self.scope = outer;
        result
    }

    /// Holds back what `calls` draws until [`place`](Self::place) is told where it goes. This is for
    /// a layout that is known only later in the frame.
    pub fn record(&mut self, calls: impl FnOnce(&mut Self)) -> Recorded {
        let (first, outer) = (self.commands.len(), self.scope.take());
        self.with_transform(Transform::IDENTITY, calls);
        self.scope = outer;
        let start = self.arenas.recorded.len();
        let made = self.commands.drain(first.min(self.commands.len())..);
        self.arenas.recorded.extend(made.map(Some));
        Recorded {
            frame: self.frames,
            commands: start..self.arenas.recorded.len(),
        }
    }

    /// Draws recorded calls, once, under a transform and inside `clip`. They all go on `layer` in
    /// `space`, in the order of their own layers.
    pub fn place(
        &mut self,
        recorded: &Recorded,
        at: Transform,
        space: Space,
        layer: i16,
        clip: Rect,
    ) {
        if recorded.frame != self.frames {
            return;
        }
        let order = |command: &Option<Command>| {
            (command.as_ref()).map(|command| (command.style.layer, command.style.sequence))
        };
        self.arenas.recorded[recorded.commands.clone()].sort_unstable_by_key(order);
        for index in recorded.commands.clone() {
            let Some(mut command) = self.arenas.recorded[index].take() else {
                continue;
            };
            let style = &mut command.style;
            if !matches!(style.space, Space::Target(_)) {
                let own = style.clip.map(|own| bounds_under(affine(at), own));
                style.clip =
                    Some(own.map_or(clip, |own| own.intersection(clip).unwrap_or_default()));
                style.transform = Some(at.then(style.transform.unwrap_or_default()));
                (style.space, style.layer, style.y) = (space, layer, at.position.y);
                style.sequence = self.next_sequence();
            }
            self.commands.push(command);
        }
    }
}
