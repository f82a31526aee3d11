use super::Input;
use crate::changes::{Changes, Source};
use crate::control::Target;
use crate::{Button, Control, MAX_PLAYERS, PadButton, Stick};
use njin_core::Vec2;

/// Claiming input, so that a click on a menu does not also fire a gun.
///
/// A claim hides something from every later reader in this frame, and from the ticks that have not
/// seen it yet. Claim in `PreUpdate`, in a module registered before the game's own, and read what
/// you claimed through [`unmasked`](Self::unmasked).
impl Input {
    /// Hides a button on every device, or all the buttons of an action, and with them whatever
    /// they are bound to.
    ///
    /// A button claimed in the frame of its press stays hidden up to and including its release.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, MouseButton};
    /// # let mut input = Input::new();
    /// input.add_action("fire").bind(MouseButton::Left);
    /// input.begin_frame(&[InputEvent::down(MouseButton::Left)]);
    /// input.claim(MouseButton::Left);
    /// assert!(!input.just_pressed("fire"));
    /// assert!(input.unmasked().just_pressed(MouseButton::Left));
    /// ```
    pub fn claim(&mut self, control: impl Control) {
        match control.target() {
            Target::Button(button) => self.claim_button(button),
            Target::Action(name) => {
                let Some(action) = self.actions.action(name) else {
                    return;
                };
                self.actions.list[action].claimed = true;
                self.hide(|source| source.action() == Some(action));
                for player in 1..=MAX_PLAYERS {
                    for index in 0.. {
                        let Some(button) = self.button_of(player, action, index) else {
                            break;
                        };
                        self.claim_button(button);
                    }
                }
            }
        }
    }

    /// Hides every key and the text, as a text field needs.
    pub fn claim_keyboard(&mut self) {
        self.claimed_keyboard = true;
        self.hide(|source| matches!(source.button(), Some(Button::Key(_))));
        self.claim_text();
    }

    /// Hides every button and stick, the text, the wheel and the fingers, as a modal popup needs.
    pub fn claim_all(&mut self) {
        self.claimed_all = true;
        self.hide(|_| true);
        let sticks = [Stick::Left, Stick::Right].map(Stick::directions);
        let triggers = [PadButton::LeftTrigger, PadButton::RightTrigger];
        for button in sticks.into_iter().flatten().chain(triggers) {
            self.claim_button(button.into());
        }
        self.claim_text();
        self.claim_wheel();
        self.spans().for_each(|span| span.fingers.hide_all());
    }

    /// Hides the typed and the composing text.
    pub fn claim_text(&mut self) {
        self.ime.claimed = true;
        self.spans().for_each(|span| span.unclaimed_text.clear());
    }

    /// Hides the wheel.
    pub fn claim_wheel(&mut self) {
        self.spans()
            .for_each(|span| span.unclaimed_wheel = Vec2::ZERO);
    }

    /// Hides a finger until it has lifted.
    pub fn claim_touch(&mut self, id: u64) {
        self.spans().for_each(|span| span.fingers.hide(id));
    }

    /// Whether [`claim_keyboard`](Self::claim_keyboard) was called in this frame: the player is typing.
    pub fn is_keyboard_claimed(&self) -> bool {
        self.claimed_keyboard
    }

    /// Whether [`claim_all`](Self::claim_all) was called in this frame: a popup has the input.
    pub fn is_all_claimed(&self) -> bool {
        self.claimed_all
    }

    /// One of the buttons that work an action. Online, only those that are pushed are known.
    fn button_of(&self, player: usize, action: usize, index: usize) -> Option<Button> {
        match self.shared_pushes(player, action) {
            Some(pushes) => pushes.filter_map(|push| push.button()).nth(index),
            None => self.actions.bound(player, action).nth(index),
        }
    }

    fn claim_button(&mut self, button: Button) {
        let new = button
            .on_pad()
            .filter(|button| !self.claimed.contains(button));
        self.claimed.extend(new);
        self.hide(|source| source.button() == Some(button));
    }

    /// Whether a claim in this frame covers what `set_action` does to the action.
    pub(super) fn is_action_claimed(&self, action: usize) -> bool {
        self.claimed_all || self.actions.list[action].claimed
    }

    fn hide(&mut self, matches: impl Fn(Source) -> bool) {
        for held in self.held.iter_mut().filter(|held| matches(held.source)) {
            held.hidden = true;
            held.press_claimed |= self
                .frame
                .edges
                .iter()
                .any(|edge| edge.source == held.source);
        }
        for edge in self.spans().flat_map(|span| &mut span.edges) {
            edge.hidden |= matches(edge.source);
        }
        for (source, hidden) in self.spans().flat_map(|span| &mut span.repeats) {
            *hidden |= matches(*source);
        }
    }

    fn spans(&mut self) -> impl Iterator<Item = &mut Changes> {
        [&mut self.frame, &mut self.pending, &mut self.tick].into_iter()
    }
}
