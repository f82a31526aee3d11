use njin_core::{FrameLength, UVec2};
use njin_input::InputEvent;
use std::sync::Arc;

/// Everything that a frame learns from outside. The same inputs give the same game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameInput {
    /// How long the previous frame lasted.
    pub length: FrameLength,
    /// What the player did meanwhile.
    pub events: Vec<InputEvent>,
    /// Of the window, in physical pixels. It may be zero.
    pub size: UVec2,
    /// Physical pixels to a logical one.
    pub scale_factor: f32,
    /// Whether the window has the keyboard.
    pub focused: bool,
    /// Whether the window's close button was pressed.
    pub close_requested: bool,
    /// Whether the window is now fullscreen, if that is not what the game last asked for: the
    /// player changed it through the desktop or the browser, or a request was refused.
    pub fullscreen_changed: Option<bool>,
    /// The system's languages, the preferred one first, with commas between them. `None` leaves
    /// them as they were.
    pub languages: Option<Arc<str>>,
    /// The seconds since the start of 1970, in UTC, or 0 if that is unknown.
    pub unix_time: u64,
    /// How many of the waiting [preloads](crate::Assets::preload) this frame takes in. It waits for
    /// those that are not ready.
    pub preloads: u32,
}

impl FrameInput {
    /// One tick in a focused window of this size, in which nothing happens.
    pub fn new(size: UVec2) -> Self {
        Self {
            length: FrameLength::Tick,
            events: Vec::new(),
            size,
            scale_factor: 1.0,
            focused: true,
            close_requested: false,
            fullscreen_changed: None,
            languages: None,
            unix_time: 0,
            preloads: u32::MAX,
        }
    }

    /// Moves the events to `frame`, and keeps the window's state. The two swap their
    /// event lists, so neither allocates again.
    pub(crate) fn move_to(&mut self, frame: &mut Self) {
        frame.events.clear();
        let events = std::mem::replace(&mut self.events, std::mem::take(&mut frame.events));
        *frame = Self {
            events,
            languages: self.languages.clone(),
            ..*self
        };
        (self.close_requested, self.fullscreen_changed) = (false, None);
    }
}
