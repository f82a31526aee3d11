//! The mouse and fingers.

use super::{Drag, PanelState, Role, Ui};
use crate::node::{Kind, Node};
use crate::widgets::UiSound;
use njin_core::Vec2;
use njin_input::{Input, MouseButton};

/// The seconds for which a finger rests on a control in a list to drag it, and not the list.
const HOLD_TO_DRAG: f32 = 0.25;

/// A press on a panel that has not been let go.
#[derive(Clone, Copy)]
pub(crate) struct Grab {
    /// None for the mouse.
    finger: Option<u64>,
    start: Vec2,
    scrolling: bool,
    dragging: bool,
    age: f32,
}

impl Ui {
    pub(crate) fn point(&mut self, input: &mut Input, popup: Option<usize>, seconds: f32) {
        let under = |ui: &Self, at| popup.or_else(|| ui.topmost(|panel| panel.takes(at)));
        let cursor = input.cursor();
        let moved = std::mem::replace(&mut self.cursor, cursor) != cursor;
        if self.panels.is_empty() {
            return;
        }
        let hovered = cursor.and_then(|at| under(self, at));
        for index in 0..self.panels.len() {
            let touched_outside = input
                .touches()
                .any(|touch| touch.just_started && under(self, touch.start) != Some(index));
            let panel = &mut self.panels[index];
            let leaving = std::mem::take(&mut panel.leaving_field) || touched_outside;
            let clicked = input.just_pressed(MouseButton::Left);
            let keeps = !leaving && !clicked && panel.widgets.is_typing();
            if panel.role == Role::Hud
                && !keeps
                && panel.widgets.editor.keyboard.is_none()
                && (leaving || hovered != Some(index))
                && panel.grab.is_none()
            {
                panel.widgets.set_focus(None);
            }
            if panel.covered || popup.is_some_and(|popup| popup != index) {
                panel.grab = None;
            }
        }
        if let Some((index, at)) = hovered.zip(cursor) {
            self.panels[index].hover(at, moved, input);
            if input.just_pressed(MouseButton::Left) {
                self.press(index, at, None);
            }
            // A drag that began in the world stays the game's.
            for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
                if input.just_pressed(button) {
                    input.claim(button);
                }
            }
        }
        // Each claim takes a finger off the list.
        loop {
            let mut fresh = input.touches().filter(|touch| touch.just_started);
            let found = fresh.find_map(|touch| Some((under(self, touch.start)?, touch)));
            drop(fresh);
            let Some((index, touch)) = found else {
                break;
            };
            if self.panels[index].grab.is_none() {
                self.press(index, touch.start, Some(touch.id));
            }
            input.claim_touch(touch.id);
        }
        for panel in &mut self.panels {
            panel.follow_grab(input, seconds, &mut self.drag);
        }
        self.aim_drag(under);
    }

    fn press(&mut self, index: usize, at: Vec2, finger: Option<u64>) {
        self.raises += 1;
        self.drag.take_if(|drag| drag.pointer.is_none());
        let panel = &mut self.panels[index];
        panel.raised = self.raises;
        let control = panel.control_at(at);
        let list = panel.list_at(at);
        for (index, scroll) in panel.widgets.scrolls.iter_mut().enumerate() {
            scroll.grabbed_at = (list == Some(index)).then_some(scroll.offset);
        }
        panel.widgets.held = control;
        if control.is_some() {
            let was_focused = !panel.widgets.set_focus(control);
            let (metrics, widgets) = (panel.metrics, &mut panel.widgets);
            let is_on_button = |node: &Node| {
                metrics
                    .keyboard_button(node)
                    .contains(metrics.unmirrored(at, node.rect))
            };
            if was_focused
                && widgets.offers_keyboard
                && widgets.is_typing()
                && widgets.focused_node().is_some_and(is_on_button)
            {
                widgets.editor.keyboard = Some(Default::default());
            } else {
                widgets.editor.clicked_x = widgets.is_typing().then_some(at.x);
            }
            (widgets.focus_is_pointed, widgets.focus_age) = (true, 0.0);
        }
        panel.grab = Some(Grab {
            finger,
            start: at,
            scrolling: false,
            dragging: false,
            age: 0.0,
        });
    }
}

impl PanelState {
    fn takes(&self, at: Vec2) -> bool {
        let mut controls = self
            .widgets
            .nodes
            .iter()
            .filter(|node| node.control.is_some());
        match self.role {
            Role::Hud => controls.any(|node| node.is_under(at)) || self.list_at(at).is_some(),
            _ => self.rect.contains(at),
        }
    }

    pub(super) fn control_at(&self, at: Vec2) -> Option<usize> {
        let under = |&control: &usize| self.widgets.node_of(control).is_under(at);
        self.widgets.usable().filter(under).last()
    }

    /// The innermost list there that has anything to scroll.
    fn list_at(&self, at: Vec2) -> Option<usize> {
        self.widgets.scrolls.iter().rposition(|scroll| {
            let node = &self.widgets.nodes[scroll.node];
            node.is_under(at) && scroll.content > node.rect.height
        })
    }

    fn hover(&mut self, at: Vec2, moved: bool, input: &mut Input) {
        let (control, list) = (self.control_at(at), self.list_at(at));
        let widgets = &mut self.widgets;
        // A text field gains and loses the focus by a click, not by a nudge of the mouse.
        let control =
            control.filter(|&control| !matches!(widgets.node_of(control).kind, Kind::Field { .. }));
        let free = moved && self.grab.is_none() && !widgets.is_typing();
        widgets.pointer = Some(at);
        widgets.focus_is_pointed |= free && control.is_some();
        if free && control.is_some() && widgets.set_focus(control) {
            widgets.sound = Some(UiSound::Move);
        }
        if let Some(list) = list {
            widgets.scrolls[list].offset -=
                input.wheel().y * (self.metrics.row() + self.metrics.gap());
        }
        if list.is_some() || self.role != Role::Hud {
            input.claim_wheel();
        }
    }

    fn follow_grab(&mut self, input: &Input, seconds: f32, drag: &mut Option<Drag>) {
        let Some(mut grab) = self.grab.take() else {
            self.widgets.held = None;
            return;
        };
        let input_view = input.unmasked();
        let state = match grab.finger {
            None => input
                .cursor()
                .map(|at| (at, input_view.is_down(MouseButton::Left))),
            Some(id) => input_view
                .touches()
                .find(|touch| touch.id == id && !touch.cancelled)
                .map(|touch| (touch.position, !touch.just_ended)),
        };
        let lost_focus = input
            .frame_events()
            .contains(&njin_input::InputEvent::FocusLost);
        let Some((at, down)) = state.filter(|_| !lost_focus) else {
            return;
        };
        (self.widgets.pointer, grab.age) = (Some(at), grab.age + seconds);
        if let Some(begun) = self.begin_drag(grab, at).filter(|_| drag.is_none()) {
            (*drag, grab.dragging) = (Some(begun), true);
        }
        if grab.dragging {
            drag.iter_mut()
                .for_each(|it| (it.pointer, it.is_released) = (Some(at), !down));
        } else if !self.slide(grab, at) && !self.select(grab, at) {
            grab.scrolling |= self.scroll(grab, at);
            // A finger that rests to read a tooltip chooses nothing.
            let has_read = grab.finger.is_some() && self.widgets.shows_tooltip();
            let held = self
                .control_at(at)
                .filter(|&held| !grab.scrolling && self.widgets.held == Some(held));
            match held {
                Some(_) if !down && has_read => {}
                Some(control) if !down => self.click(control, at),
                _ => self.widgets.pressed = held,
            }
        }
        self.grab = down.then_some(grab);
    }

    fn begin_drag(&self, grab: Grab, at: Vec2) -> Option<Drag> {
        let (node, pulled) = (
            self.widgets.node_of(self.widgets.held?),
            (at - grab.start).abs(),
        );
        let could_scroll = self
            .widgets
            .scrolls
            .iter()
            .any(|list| list.grabbed_at.is_some());
        let is_swipe =
            grab.finger.is_some() && could_scroll && pulled.y > pulled.x && grab.age < HOLD_TO_DRAG;
        let is_far = pulled.max_element() > self.metrics.of(0.5);
        (is_far && !is_swipe && !grab.scrolling && !grab.dragging).then_some(Drag {
            payload: node.payload?,
            source: self.serial,
            pointer: Some(at),
            grip: grab.start - node.rect.min(),
            is_released: false,
        })
    }

    /// Returns whether the grab selects text.
    fn select(&mut self, grab: Grab, at: Vec2) -> bool {
        let (widgets, pulled) = (&mut self.widgets, (at - grab.start).abs());
        let is_on_field = widgets.is_typing() && widgets.held == widgets.focus;
        let selects =
            is_on_field && !grab.scrolling && pulled.x > pulled.y.max(self.metrics.of(0.2));
        if selects {
            widgets.editor.dragged_x = Some(at.x);
        }
        selects
    }

    /// Returns whether the grab is on a slider's track.
    fn slide(&mut self, grab: Grab, at: Vec2) -> bool {
        let Some(control) = self.widgets.held else {
            return false;
        };
        let node = self.widgets.node_of(control);
        let (track, knob) = (self.metrics.value_area(node), self.metrics.knob());
        let [start, at] = [grab.start, at].map(|it| self.metrics.unmirrored(it, node.rect));
        let slides = matches!(node.kind, Kind::Slider(_)) && start.x >= track.x - knob;
        if slides {
            let along = (at.x - track.x - knob / 2.0) / (track.width - knob);
            self.widgets.input.slid = Some((control, along));
        }
        slides
    }

    /// Returns whether the grab moves a list, by its bar or by its rows.
    fn scroll(&mut self, grab: Grab, at: Vec2) -> bool {
        let mut scrolls = self.widgets.scrolls.iter_mut();
        let Some((from, scroll)) = scrolls.find_map(|list| Some((list.grabbed_at?, list))) else {
            return false;
        };
        let (view, pulled) = (self.widgets.nodes[scroll.node].rect, at.y - grab.start.y);
        if self.metrics.unmirrored(grab.start, view).x >= view.max().x - self.metrics.scrollbar() {
            scroll.offset = (at.y - view.y) / view.height * scroll.content - view.height / 2.0;
        } else if grab.scrolling || pulled.abs() > self.metrics.of(0.5) {
            scroll.offset = from - pulled;
        } else {
            return false;
        }
        true
    }

    fn click(&mut self, control: usize, at: Vec2) {
        let node = self.widgets.node_of(control);
        let (value_area, at) = (
            self.metrics.value_area(node),
            self.metrics.unmirrored(at, node.rect),
        );
        let on_left_arrow = (at.x - value_area.x).abs() < self.metrics.of(1.5);
        match node.kind {
            Kind::Choice if on_left_arrow => self.widgets.input.stepped = Some((control, -1)),
            Kind::Field { .. } => {}
            _ => self.widgets.input.activated = Some(control),
        }
    }
}
