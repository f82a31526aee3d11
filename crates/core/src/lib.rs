#![doc = include_str!("../README.md")]

mod clock;
mod color;
mod ease;
mod error;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod handle;
#[cfg(feature = "jobs")]
#[doc(hidden)]
pub mod jobs;
mod markup;
pub mod math;
mod neighbors;
mod rect;
mod rng;
mod setters;
mod slots;
mod time;
mod timer;
mod transform;
mod tween;

pub use clock::Instant;
pub use color::Color;
pub use ease::Ease;
pub use error::{Error, Result};
pub use glam::{self, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use markup::{Escaped, Isolated, Markup, ToMarkup};
pub use neighbors::Neighbors;
pub use rect::Rect;
pub use rng::{Rng, RngRange};
pub use slots::{Slot, Slots};
pub use time::{FrameLength, Time};
pub use timer::Timer;
pub use transform::Transform;
pub use tween::{Lerp, Tween};
