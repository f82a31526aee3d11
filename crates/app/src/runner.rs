//! The two ways to run a game. Each makes a `FrameInput`, calls the frame and presents it.

mod headless;
mod pacer;
mod windowed;

pub use headless::Headless;
pub(crate) use windowed::run_in_window;
