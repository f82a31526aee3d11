use super::Input;
use crate::changes::Source;

/// Working actions from code.
impl Input {
    /// Pushes an action this far, from 0 to 1, as one more button of the keyboard's player would:
    /// for controls on the screen. Like a trigger, it is down from 0.5 and up again below 0.4.
    ///
    /// It stays so until the next call, or until the window loses focus. Call it in `PreUpdate`, so
    /// that the rest of the frame and exactly one tick see each edge. Online, it pushes the action of
    /// this machine's player, from a later frame, and does nothing in a frame that runs again.
    ///
    /// ```
    /// # let mut input = njin_input::Input::new();
    /// input.add_action("jump");
    /// input.set_action("jump", 1.0);
    /// assert!(input.just_pressed("jump"));
    /// input.begin_frame(&[]);
    /// assert!(input.is_down("jump") && !input.just_pressed("jump"));
    /// ```
    pub fn set_action(&mut self, name: &str, value: f32) {
        if self.is_repeat() {
            return;
        } else if self.sharing.is_some() {
            return self.local_mut().set_action(name, value);
        }
        let Some(action) = self.actions.action(name) else {
            return;
        };
        let value = if value > 0.0 { value.min(1.0) } else { 0.0 };
        self.actions.list[action].pushed = value;
        let known = self.frame.edges.len();
        self.press_or_release(Source::Action(action), value);
        let claimed = self.is_action_claimed(action);
        for edge in &mut self.frame.edges[known..] {
            edge.hidden |= claimed;
            // The frame's other edges were handed to the ticks when it began.
            if !self.discarding {
                self.pending.edges.push(*edge);
            }
        }
    }
}
