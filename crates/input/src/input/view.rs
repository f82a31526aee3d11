use crate::changes::{Edge, Source};
use crate::control::Target;
use crate::shared::Push;
use crate::{Button, Control, Input, MAX_PLAYERS, Stick, Touch};
use njin_core::{Vec2, vec2};
use std::ops::Range;

/// The snapshot as [one player](Input::player) sees it, or [without claims](Input::unmasked).
///
/// The wheel, text and touches belong to the keyboard's player. Where several players are in view,
/// a control is down or has an edge if it does for any of them, and the strongest push wins.
#[derive(Clone, Copy, Debug)]
pub struct InputView<'a> {
    input: &'a Input,
    first_player: usize,
    player_count: usize,
    masked: bool,
}

/// A control whose name has been looked up.
#[derive(Clone, Copy)]
enum Resolved {
    Button(Button),
    Action(usize),
}

impl<'a> InputView<'a> {
    pub(super) fn new(input: &'a Input, masked: bool) -> Self {
        Self {
            input,
            first_player: 1,
            player_count: MAX_PLAYERS,
            masked,
        }
    }

    /// The same view, for one player; see [`Input::player`].
    pub fn player(self, player: usize) -> Self {
        let player_count = self.input.actions.check_player(player).into();
        Self {
            first_player: player,
            player_count,
            ..self
        }
    }

    /// See [`Input::is_down`].
    pub fn is_down(self, control: impl Control) -> bool {
        self.for_any(control, |player, control| {
            self.count_held(player, control) > 0
        })
    }

    /// See [`Input::just_pressed`].
    pub fn just_pressed(self, control: impl Control) -> bool {
        self.for_any(control, |player, control| {
            self.has_edge(player, control, true)
        })
    }

    /// See [`Input::just_pressed_or_repeated`].
    pub fn just_pressed_or_repeated(self, control: impl Control) -> bool {
        self.for_any(control, |player, control| {
            let mut repeats = self.input.changes().repeats.iter();
            self.has_edge(player, control, true)
                || repeats.any(|&(source, hidden)| {
                    !(self.masked && hidden) && self.is_bound(source, player, control)
                })
        })
    }

    /// See [`Input::just_released`].
    pub fn just_released(self, control: impl Control) -> bool {
        self.for_any(control, |player, control| {
            self.has_edge(player, control, false)
        })
    }

    /// See [`Input::just_pressed_buttons`].
    pub fn just_pressed_buttons(self) -> impl Iterator<Item = Button> {
        let presses = move || {
            let own = move |edge: &Edge| {
                edge.source
                    .pad()
                    .map_or(self.has_keyboard(), |pad| self.players().contains(&pad))
            };
            self.edges()
                .filter(move |edge| edge.down && own(edge))
                .filter_map(|edge| edge.source.button())
        };
        presses()
            .enumerate()
            .filter(move |&(index, button)| presses().take(index).all(|earlier| earlier != button))
            .map(|(_, button)| button)
    }

    /// See [`Input::value`].
    pub fn value(self, control: impl Control) -> f32 {
        self.look_up(control).map_or(0.0, |control| {
            self.players()
                .map(|player| self.strength(player, control))
                .fold(0.0, f32::max)
        })
    }

    /// See [`Input::axis`].
    pub fn axis(self, name: &str) -> f32 {
        self.input.actions.axis(name).map_or(0.0, |parts| {
            let [negative, positive] = parts.map(Resolved::Action);
            self.strongest(|player| {
                vec2(
                    self.strength(player, positive) - self.strength(player, negative),
                    0.0,
                )
            })
            .x
        })
    }

    /// See [`Input::axis2`].
    pub fn axis2(self, name: &str) -> Vec2 {
        let parts = self.input.actions.axis2(name);
        parts.map_or(Vec2::ZERO, |parts| {
            self.direction(parts.map(Resolved::Action))
        })
    }

    /// See [`Input::stick`].
    pub fn stick(self, stick: Stick) -> Vec2 {
        self.direction(
            stick
                .directions()
                .map(|button| Resolved::Button(button.into())),
        )
    }

    /// Whether the player's pad is connected.
    pub fn has_pad(self) -> bool {
        self.players()
            .any(|player| self.input.pads[player - 1].connected)
    }

    /// Whether the player's pad has just connected. Pads present at the start do so in the first frame.
    pub fn pad_just_connected(self) -> bool {
        self.players()
            .any(|player| self.input.changes().connected[player - 1])
    }

    /// Whether the player's pad has just disconnected.
    pub fn pad_just_disconnected(self) -> bool {
        self.players()
            .any(|player| self.input.changes().disconnected[player - 1])
    }

    /// See [`Input::wheel`].
    pub fn wheel(self) -> Vec2 {
        match (self.has_keyboard(), self.masked) {
            (false, _) => Vec2::ZERO,
            (true, true) => self.input.changes().unclaimed_wheel,
            (true, false) => self.input.changes().wheel,
        }
    }

    /// See [`Input::text`].
    pub fn text(self) -> &'a str {
        match (self.has_keyboard(), self.masked) {
            (false, _) => "",
            (true, true) => &self.input.changes().unclaimed_text,
            (true, false) => &self.input.changes().text,
        }
    }

    /// See [`Input::composing_text`].
    pub fn composing_text(self) -> &'a str {
        let hidden = !self.has_keyboard() || (self.masked && self.input.ime.claimed);
        if hidden { "" } else { &self.input.ime.text }
    }

    /// See [`Input::composing_caret`].
    pub fn composing_caret(self) -> Option<Range<usize>> {
        self.input
            .ime
            .caret
            .clone()
            .filter(|_| !self.composing_text().is_empty())
    }

    /// See [`Input::touches`].
    pub fn touches(self) -> impl Iterator<Item = Touch> {
        let touches = self
            .input
            .changes()
            .fingers
            .on_screen(&self.input.cursor, self.masked);
        touches.filter(move |_| self.has_keyboard())
    }

    fn players(self) -> Range<usize> {
        self.first_player..self.first_player + self.player_count
    }

    fn has_keyboard(self) -> bool {
        self.players().contains(&self.input.actions.keyboard_player)
    }

    fn edges(self) -> impl DoubleEndedIterator<Item = Edge> {
        self.input
            .changes()
            .edges
            .iter()
            .copied()
            .filter(move |edge| !(self.masked && edge.hidden))
    }

    fn look_up(self, control: impl Control) -> Option<Resolved> {
        match control.target() {
            Target::Button(button) => Some(Resolved::Button(button)),
            Target::Action(name) => self.input.actions.action(name).map(Resolved::Action),
        }
    }

    fn for_any(self, control: impl Control, test: impl Fn(usize, Resolved) -> bool) -> bool {
        self.look_up(control)
            .is_some_and(|control| self.players().any(|player| test(player, control)))
    }

    /// Whether the source is, or is bound to, the control for this player.
    fn is_bound(self, source: Source, player: usize, control: Resolved) -> bool {
        let actions = &self.input.actions;
        match (source, control) {
            (Source::Button(held, pad), Resolved::Button(button)) => {
                held == button && pad.unwrap_or(actions.keyboard_player) == player
            }
            (_, Resolved::Button(_)) => false,
            (_, Resolved::Action(action)) => self.input.works(source, player, action),
        }
    }

    fn count_held(self, player: usize, control: Resolved) -> usize {
        let shown = self
            .input
            .held
            .iter()
            .filter(|held| !(self.masked && held.hidden));
        shown
            .filter(|held| self.is_bound(held.source, player, control))
            .count()
    }

    /// Walks back through the presses and releases. One counts only if no other button of the
    /// control was down at that moment.
    fn has_edge(self, player: usize, control: Resolved, down: bool) -> bool {
        let mut held = self.count_held(player, control);
        let mut edges = self
            .edges()
            .rev()
            .filter(|edge| self.is_bound(edge.source, player, control));
        edges.any(|edge| {
            let others = held.saturating_sub(edge.down.into());
            held = others + usize::from(!edge.down);
            others == 0 && edge.down == down
        })
    }

    fn strength(self, player: usize, control: Resolved) -> f32 {
        match control {
            Resolved::Button(Button::Key(_) | Button::Mouse(_)) => {
                f32::from(self.count_held(player, control) > 0)
            }
            Resolved::Button(button) => self.strength_of(Source::of(player, button)),
            Resolved::Action(action) => {
                if let Some(pushes) = self.input.shared_pushes(player, action) {
                    let source = |push: Push| Source::Shared(action, push.button(), player);
                    let shown = pushes.filter(|&push| !self.is_hidden(source(push)));
                    return shown.map(Push::value).fold(0.0, f32::max);
                }
                let actions = &self.input.actions;
                let set = (player == actions.keyboard_player).then_some(Source::Action(action));
                (actions.bound(player, action))
                    .map(|button| Source::of(player, button))
                    .chain(set)
                    .map(|source| self.strength_of(source))
                    .fold(0.0, f32::max)
            }
        }
    }

    fn strength_of(self, source: Source) -> f32 {
        let travel = self.input.travel(source);
        if self.is_hidden(source) {
            0.0
        } else if travel > 0.0 {
            travel
        } else {
            f32::from(self.input.held.iter().any(|held| held.source == source))
        }
    }

    fn is_hidden(self, source: Source) -> bool {
        let input = self.input;
        let pad_button = source.button().and_then(Button::on_pad);
        self.masked
            && (pad_button.is_some_and(|button| input.claimed.contains(&button))
                || (source.action()).is_some_and(|action| input.is_action_claimed(action))
                || (input.held.iter()).any(|held| held.source == source && held.hidden))
    }

    fn direction(self, directions: [Resolved; 4]) -> Vec2 {
        self.strongest(|player| {
            let [left, right, up, down] =
                directions.map(|direction| self.strength(player, direction));
            vec2(right - left, down - up).clamp_length_max(1.0)
        })
    }

    /// The lower player wins a tie.
    fn strongest(self, of_player: impl Fn(usize) -> Vec2) -> Vec2 {
        self.players()
            .map(of_player)
            .fold(Vec2::ZERO, |best, next| {
                if next.length_squared() > best.length_squared() {
                    next
                } else {
                    best
                }
            })
    }
}

impl Input {
    /// How far an analog source is pushed.
    pub(super) fn travel(&self, source: Source) -> f32 {
        match source {
            Source::Button(Button::Pad(button), Some(pad)) => self.pads[pad - 1].travel(button),
            Source::Action(action) => self.actions.list[action].pushed,
            _ => 0.0,
        }
    }

    /// Whether a source works an action for a player.
    pub(super) fn works(&self, source: Source, player: usize, action: usize) -> bool {
        match source {
            // Each machine has its own bindings, so online the sender has applied them.
            Source::Button(..) if self.sharing.is_some() => false,
            Source::Button(held, pad) => {
                pad.is_none_or(|pad| pad == player)
                    && (self.actions.bound(player, action)).any(|button| button == held)
            }
            Source::Action(set) => set == action && player == self.actions.keyboard_player,
            Source::Shared(sent, _, sender) => (sent, sender) == (action, player),
        }
    }
}
