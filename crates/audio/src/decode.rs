//! Encoded bytes in, frames out.

mod header;
mod measure;
mod pass;
mod reader;
mod stream;
mod wav;

pub(crate) use measure::measure;
pub(crate) use reader::Reader;
pub(crate) use stream::Stream;

use kira::Frame;

/// Makes a frame safe to mix: one NaN or overflow would spread to every other voice.
pub(crate) fn tame(left: f32, right: f32) -> Frame {
    const LOUDEST: f32 = 1e6;
    let tame = |sample: f32| if sample.abs() <= LOUDEST { sample } else { 0.0 };
    Frame::new(tame(left), tame(right))
}
