use njin_core::Result;
use std::time::Duration;

/// The order in which a [`Clip`] goes through its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipDirection {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, showing each end once.
    PingPong,
    /// Last to first and back, showing each end once.
    PingPongReverse,
}

impl ClipDirection {
    pub(super) fn starts_backwards(self) -> bool {
        matches!(self, Self::Reverse | Self::PingPongReverse)
    }

    pub(super) fn bounces(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

/// Frames of a sheet, and how to play them; see
/// [`SpriteSheet::with_clip`](super::SpriteSheet::with_clip).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    pub(super) frames: Vec<usize>,
    pub(super) direction: ClipDirection,
    /// Zero is for ever.
    pub(super) passes: u32,
    timing: Timing,
}

#[derive(Clone, Debug, PartialEq)]
enum Timing {
    Sheet,
    Fps(f32),
    Seconds(Vec<f32>),
}

/// A shorter frame would let one step of the clock report any number of events.
pub(super) const SHORTEST_FRAME: Duration = Duration::from_millis(1);

impl Clip {
    /// The most frames in a clip. `with_clip` refuses a longer one.
    pub const MAX_FRAMES: usize = 65_535;

    /// These frames of the sheet, counted from 0, forward and for ever at the sheet's own pace.
    pub fn new(frames: impl IntoIterator<Item = usize>) -> Self {
        Self {
            frames: collect_to_limit(frames),
            direction: ClipDirection::Forward,
            passes: 0,
            timing: Timing::Sheet,
        }
    }

    /// Shows this many frames a second, up to 1000.
    pub fn fps(self, fps: f32) -> Self {
        let timing = Timing::Fps(fps);
        Self { timing, ..self }
    }

    /// Gives each frame its own length in seconds, at least 0.001.
    pub fn durations(self, seconds: impl IntoIterator<Item = f32>) -> Self {
        let timing = Timing::Seconds(collect_to_limit(seconds));
        Self { timing, ..self }
    }

    /// Sets the order of play.
    pub fn direction(self, direction: ClipDirection) -> Self {
        Self { direction, ..self }
    }

    /// Finishes after this many passes; 0 is for ever. As in Aseprite, a ping-pong makes one pass
    /// there and another back.
    pub fn repeat(self, passes: u32) -> Self {
        Self { passes, ..self }
    }

    /// Whether it can be played on a sheet of `frame_count` frames.
    pub(super) fn check(&self, frame_count: usize) -> Result {
        let own = self.frames.len();
        let fault = match (self.frames.iter().max(), &self.timing) {
            (None, _) => "it has no frames".into(),
            _ if own > Self::MAX_FRAMES => {
                format!("it has more frames than the limit of {}", Self::MAX_FRAMES)
            }
            (_, Timing::Seconds(all)) if all.len() > Self::MAX_FRAMES => {
                format!(
                    "it has more durations than the limit of {}",
                    Self::MAX_FRAMES
                )
            }
            (Some(&frame), _) if frame >= frame_count => {
                format!(
                    "it uses frame {frame}, but the sheet's last is {}",
                    frame_count - 1
                )
            }
            (_, Timing::Fps(fps)) if !(*fps > 0.0 && *fps <= 1000.0) => {
                format!("its fps is {fps}, but must be above 0 and at most 1000")
            }
            (_, Timing::Seconds(all)) if all.len() != own => {
                format!("it has {own} frames but {} durations", all.len())
            }
            (_, Timing::Seconds(all)) if !all.iter().all(|seconds| *seconds >= 0.001) => {
                "each duration must be at least 0.001 seconds".into()
            }
            _ => return Ok(()),
        };
        Err(fault.into())
    }

    /// The nanoseconds for which a frame is shown, unless the sheet decides.
    pub(super) fn nanos(&self, position: usize) -> Option<f64> {
        match &self.timing {
            Timing::Sheet => None,
            // Rounded down, so that a frame due exactly on a tick is not a tick late.
            Timing::Fps(fps) => Some((1e9 / f64::from(*fps)).floor()),
            // Whole microseconds, because 0.1 as an `f32` is a little over a tenth.
            Timing::Seconds(all) => Some((f64::from(all[position]) * 1e6).round() * 1e3),
        }
    }
}

/// Takes one item too many at most, which is enough for `check` to refuse the clip.
fn collect_to_limit<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().take(Clip::MAX_FRAMES + 1).collect()
}
