//! Turns the bytes of a file into frames.

mod measure;
mod reader;
mod screen;
mod stream;
mod wav;

pub(crate) use measure::measure;
pub(crate) use reader::{Frame, Reader, sanitize};
pub(crate) use stream::Stream;
