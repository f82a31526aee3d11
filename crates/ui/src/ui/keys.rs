//! Keyboard and gamepad navigation.

use super::{PanelState, Role};
use crate::Widgets;
use crate::node::{Kind, Node};
use crate::widgets::UiSound;
use njin_core::{IVec2, Rect};
use njin_input::{Button, Input, Key, PadButton};

const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.09;
/// How much worse it is for a control to lie off to the side than further on.
const SIDEWAYS_COST: f32 = 4.0;

pub(super) const ACCEPT: [Button; 4] = [
    Button::Key(Key::Enter),
    Button::Key(Key::NumpadEnter),
    Button::Pad(PadButton::South),
    Button::Key(Key::Space),
];
pub(super) const BACK: [Button; 2] = [Button::Key(Key::Escape), Button::Pad(PadButton::East)];
const TABS: [(isize, [Button; 2]); 2] = [
    (
        -1,
        [
            Button::Key(Key::PageUp),
            Button::Pad(PadButton::LeftShoulder),
        ],
    ),
    (
        1,
        [
            Button::Key(Key::PageDown),
            Button::Pad(PadButton::RightShoulder),
        ],
    ),
];

/// The buttons that move the focus, each with its direction.
fn direction_buttons() -> impl Iterator<Item = (IVec2, Button)> {
    use PadButton::{DpadDown, DpadLeft, DpadRight, DpadUp};
    use PadButton::{LeftStickDown, LeftStickLeft, LeftStickRight, LeftStickUp};
    let table = [
        (IVec2::NEG_Y, Key::Up, Key::W, DpadUp, LeftStickUp),
        (IVec2::Y, Key::Down, Key::S, DpadDown, LeftStickDown),
        (IVec2::NEG_X, Key::Left, Key::A, DpadLeft, LeftStickLeft),
        (IVec2::X, Key::Right, Key::D, DpadRight, LeftStickRight),
    ];
    table
        .into_iter()
        .flat_map(|(way, arrow, letter, dpad, stick)| {
            [arrow.into(), letter.into(), dpad.into(), stick.into()].map(|button| (way, button))
        })
}

/// Repeats a held direction by the frame's clock, since pads have no repeat of their own.
#[derive(Clone, Default)]
pub(crate) struct Repeat {
    held: Option<(IVec2, Button)>,
    wait: f32,
}

impl Repeat {
    /// The direction to go in this frame, and whether it is a fresh press.
    fn next(
        &mut self,
        input: &Input,
        seconds: f32,
        navigates: impl Fn(Button) -> bool,
    ) -> Option<(IVec2, bool)> {
        let is_pressed =
            |&(_, button): &(IVec2, Button)| navigates(button) && input.just_pressed(button);
        if let Some((way, button)) = direction_buttons().find(is_pressed) {
            (self.held, self.wait) = (Some((way, button)), REPEAT_AFTER);
            return Some((way, true));
        }
        self.held
            .take_if(|(_, button)| !navigates(*button) || !input.unmasked().is_down(*button));
        let (way, _) = self.held?;
        self.wait -= seconds;
        (self.wait <= 0.0).then(|| {
            self.wait = (self.wait + REPEAT_EVERY).max(0.0);
            (way, false)
        })
    }
}

impl PanelState {
    pub(crate) fn navigate(&mut self, input: &mut Input, repeat: &mut Repeat, seconds: f32) {
        let widgets = &mut self.widgets;
        let (typing, composing) = (widgets.is_typing(), !input.composing_text().is_empty());
        let navigates = |button| match button {
            Button::Key(_) if typing && composing => false,
            Button::Key(
                Key::W | Key::A | Key::S | Key::D | Key::Space | Key::Left | Key::Right,
            ) => !typing,
            _ => true,
        };
        let pressed = |buttons: &[Button]| {
            buttons
                .iter()
                .any(|&button| navigates(button) && input.just_pressed(button))
        };
        if typing {
            widgets.editor.listen(input, seconds);
        }
        let opens_keyboard = typing && input.just_pressed(PadButton::South);
        if opens_keyboard {
            widgets.editor.keyboard = Some(Default::default());
        }
        let (accept, back) = (pressed(&ACCEPT) && !opens_keyboard, pressed(&BACK));
        let onwards = if self.metrics.right_to_left { -1 } else { 1 };
        let tabbed = TABS.iter().filter(|(_, buttons)| pressed(buttons));
        widgets.input.tabbed = onwards * tabbed.map(|(step, _)| step).sum::<isize>();
        let step = repeat.next(input, seconds, navigates);
        // Moving away would drop what was typed in this frame.
        if !typing || input.text().is_empty() {
            if let Some((way, fresh)) = step {
                widgets.go(way, fresh, self.metrics.row(), onwards);
            }
            if navigates(Key::Tab.into()) && input.just_pressed(Key::Tab) {
                let shift = [Key::LeftShift, Key::RightShift];
                widgets.tab(shift.iter().any(|&key| input.unmasked().is_down(key)));
            }
        }
        if accept {
            widgets.input.activated = widgets.focus;
        }
        widgets.input.back = back && widgets.asked_back;
        if self.role == Role::Hud && (back || accept) {
            self.leaving_field = true;
        }

        if typing {
            input.claim_keyboard();
        }
        if !widgets.controls.is_empty() || !widgets.scrolls.is_empty() {
            direction_buttons().for_each(|(_, button)| input.claim(button));
        }
        if !widgets.controls.is_empty() {
            ACCEPT.into_iter().for_each(|button| input.claim(button));
            input.claim(Key::Tab);
        }
        if widgets.has_tabs {
            TABS.iter()
                .flat_map(|it| it.1)
                .for_each(|button| input.claim(button));
        }
        if widgets.asked_back {
            BACK.into_iter().for_each(|button| input.claim(button));
        }
    }
}

impl Widgets {
    /// `onwards` is the sign of a step to the right.
    fn go(&mut self, way: IVec2, fresh: bool, row: f32, onwards: isize) {
        // A list without controls never gets the focus, so the direction scrolls it directly.
        for list in 0..self.scrolls.len() {
            if self
                .usable()
                .all(|control| self.node_of(control).list != Some(list))
            {
                self.scrolls[list].offset += way.y as f32 * row;
            }
        }
        let Some(focus) = self.focus else {
            return;
        };
        if way.y == 0 && matches!(self.node_of(focus).kind, Kind::Slider(_) | Kind::Choice) {
            self.input.stepped = Some((focus, way.x as isize * onwards));
        } else {
            // A held direction stops at the end, rather than spinning round.
            let ahead = self.nearest(focus, way, false);
            if self.scroll_past(focus, ahead, way.y as f32 * row) {
                return;
            }
            self.move_focus(ahead.or_else(|| self.nearest(focus, way, true).filter(|_| fresh)));
        }
    }

    /// Scrolls a list that the focus would leave with rows still unseen. Returns whether it did.
    fn scroll_past(&mut self, focus: usize, ahead: Option<usize>, by: f32) -> bool {
        let mut list = self.node_of(focus).list;
        while let Some(scroll) = list.map(|list| &mut self.scrolls[list]) {
            let view = &self.nodes[scroll.node];
            if ahead.is_some_and(|ahead| (scroll.node..view.end).contains(&self.controls[ahead])) {
                break;
            }
            let to = (scroll.offset + by)
                .min(scroll.content - view.rect.height)
                .max(0.0);
            if to.round() != scroll.offset.round() {
                scroll.offset = to;
                return true;
            }
            list = view.list;
        }
        false
    }

    fn tab(&mut self, backwards: bool) {
        let (count, focus) = (self.controls.len(), self.focus.unwrap_or(0));
        let others = self.usable().filter(|&control| control != focus);
        let onwards = |control: &usize| (control + count - focus) % count;
        self.move_focus(match backwards {
            true => others.max_by_key(onwards),
            false => others.min_by_key(onwards),
        });
    }

    fn move_focus(&mut self, to: Option<usize>) {
        if to.is_some() && self.set_focus(to) {
            self.sound = Some(UiSound::Move);
        }
        (self.reveal, self.focus_is_pointed) = (true, false);
    }

    /// The best control that lies wholly ahead, or with `wrapping`, wholly behind.
    fn nearest(&self, from: usize, way: IVec2, wrapping: bool) -> Option<usize> {
        let (along, across) = if way.x == 0 { (1, 0) } else { (0, 1) };
        let place = |node: &Node| match way.x {
            0 => Some(node.rect.translated(njin_core::vec2(0.0, node.unscrolled))),
            _ => node.visible(),
        };
        let span = |rect: Rect| match way[along] > 0 {
            true => (rect.min()[along], rect.max()[along]),
            false => (-rect.max()[along], -rect.min()[along]),
        };
        let here = place(self.node_of(from))?;
        let costs = self
            .usable()
            .filter(|&control| control != from)
            .filter_map(|control| {
                let there = place(self.node_of(control))?;
                let ((start, end), (own_start, own_end)) = (span(there), span(here));
                let apart = (there.min() - here.max()).max(here.min() - there.max())[across];
                let skew = (there.min() - here.min())[across].abs();
                let cost = start - own_end + SIDEWAYS_COST * apart.max(0.0) + skew / 1000.0;
                let fits = if wrapping {
                    end <= own_start
                } else {
                    start >= own_end
                };
                fits.then_some((control, cost))
            });
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(control, _)| control)
    }
}
