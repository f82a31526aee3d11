use super::Input;
use crate::Rumble;
use njin_core::Rect;

/// What a game asks of the devices.
impl Input {
    /// Lets an input method compose text, with its pop-up beside `caret` in screen coordinates.
    ///
    /// Call it in every frame in which a text field has the focus, and not from `FixedUpdate`. It is
    /// off otherwise, because an input method takes the keys that it composes with.
    pub fn request_ime(&mut self, caret: Rect) {
        self.ime.request = Some(caret);
    }

    /// Shakes a player's pad, in place of any earlier rumble. Without a pad or a motor nothing happens.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.rumble(1, Rumble::new(0.5, 0.2));
    /// assert!(input.take_rumbles().eq([(1, Rumble::new(0.5, 0.2))]));
    /// ```
    pub fn rumble(&mut self, player: usize, rumble: Rumble) {
        match &mut self.sharing {
            _ if !self.actions.check_player(player) => {}
            None => self.pads[player - 1].rumble = Some(rumble.within_limits()),
            Some(sharing) => sharing.rumble(player, rumble),
        }
    }

    /// Sets, from the next frame, how far a stick tilts before it counts: 0.15 at first, and at most
    /// 0.9. The zone is round, and what lies beyond it is stretched to run from 0 to 1.
    pub fn set_dead_zone(&mut self, radius: f32) {
        if radius.is_finite() {
            self.next_dead_zone = Some(radius.clamp(0.0, 0.9));
        }
    }
}
