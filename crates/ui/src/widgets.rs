//! What a panel's closure calls.

use crate::editor::{Editor, TextEdit};
use crate::node::{Kind, Look, Node, Scroll, WidgetBuilder, fraction, length};
use njin_core::{Rect, Vec2};
use njin_render::Sprite;
use std::fmt::{Display, Write};
use std::ops::{Range, RangeInclusive};

/// A key or a pad crosses a slider in so many steps.
const SLIDER_STEPS: f32 = 20.0;

/// What the player did to a panel in this frame. Controls are named by their place in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intent {
    pub(crate) activated: Option<usize>,
    pub(crate) stepped: Option<(usize, isize)>,
    pub(crate) slid: Option<(usize, f32)>,
    pub(crate) back: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Move,
    Accept,
    Back,
}

/// Adds widgets to a [`Panel`](crate::Panel), from the top down.
pub struct Widgets {
    pub(crate) nodes: Vec<Node>,
    pub(crate) text: String,
    /// The node of each control.
    pub(crate) controls: Vec<usize>,
    pub(crate) scrolls: Vec<Scroll>,
    pub(crate) intent: Intent,
    pub(crate) editor: Editor,
    pub(crate) focus: Option<usize>,
    pub(crate) pressed: Option<usize>,
    /// Whether lists are to bring the focus into view.
    pub(crate) reveal: bool,
    pub(crate) cue: Option<Cue>,
    pub(crate) asked_back: bool,
    /// What the focus was on in the last frame, to follow it when the controls shift.
    focus_name: String,
    /// How many controls the last frame had.
    old_count: usize,
    was_typing: bool,
    lists: usize,
    list: Option<usize>,
    next_enabled: bool,
}

impl Widgets {
    /// A line of text, or several.
    pub fn label(&mut self, text: impl Display) -> WidgetBuilder<'_> {
        self.element(Kind::Label, text)
    }

    /// Larger text in the accent colour.
    pub fn heading(&mut self, text: impl Display) -> WidgetBuilder<'_> {
        self.element(Kind::Heading, text)
    }

    /// A texture or a sprite, at its own size.
    pub fn image(&mut self, sprite: impl Into<Sprite>) -> WidgetBuilder<'_> {
        self.element(Kind::Image(sprite.into()), "")
    }

    /// A bar that is empty at 0 and full at 1.
    pub fn bar(&mut self, filled: f32) -> WidgetBuilder<'_> {
        self.element(Kind::Bar(fraction(filled)), "")
    }

    /// An empty gap of so many pixels.
    pub fn space(&mut self, pixels: f32) {
        self.add(Kind::Space(length(pixels).unwrap_or(0.0)), "");
    }

    /// Sets whether the next control can be focused and used. If not, it is greyed out.
    pub fn enabled(&mut self, enabled: bool) -> &mut Self {
        self.next_enabled = enabled;
        self
    }

    /// A button. Returns whether it was activated.
    pub fn button(&mut self, text: impl Display) -> bool {
        self.button_with_value(text, "")
    }

    /// A button with `text` at its left and `value` at its right. Returns whether it was activated.
    pub fn button_with_value(&mut self, text: impl Display, value: impl Display) -> bool {
        let control = self.control(Kind::Button, text);
        self.set_value(value);
        self.is_activated(control)
    }

    /// A button with a column of contents. Its name is not drawn. Returns whether it was activated.
    pub fn card(&mut self, name: impl Display, contents: impl FnOnce(&mut Self)) -> bool {
        let control = self.control(Kind::Card, name);
        self.fill(contents);
        self.is_activated(control)
    }

    /// A switch. Returns whether it changed.
    pub fn toggle(&mut self, text: impl Display, on: &mut bool) -> bool {
        let control = self.control(Kind::Toggle(*on), text);
        let flipped = self.is_activated(control);
        *on ^= flipped;
        self.last().kind = Kind::Toggle(*on);
        flipped
    }

    /// A slider, which keys and pads move by a twentieth of the range. Returns whether it changed.
    pub fn slider(
        &mut self,
        text: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
    ) -> bool {
        let (start, end) = range.into_inner();
        let mut along = fraction((*value - start) / (end - start));
        let control = self.control(Kind::Slider(along), text);
        let slid = self.intent.slid.filter(|&(to, _)| control == Some(to));
        let stepped = self.step_of(control);
        let stepped =
            stepped.map(|step| ((along * SLIDER_STEPS).round() + step as f32) / SLIDER_STEPS);
        let old = *value;
        if let Some(to) = slid.map(|(_, to)| to).or(stepped) {
            along = fraction(to);
            *value = start * (1.0 - along) + end * along;
        }
        self.last().kind = Kind::Slider(along);
        old.to_bits() != value.to_bits()
    }

    /// One of several options, stepped through in a circle. Returns whether it changed.
    pub fn choice(
        &mut self,
        text: impl Display,
        index: &mut usize,
        options: &[impl Display],
    ) -> bool {
        let control = self.control(Kind::Choice, text);
        let old = *index;
        let step = self.step_of(control);
        let step = step.or(self.is_activated(control).then_some(1));
        if let Some((step, last)) = step.zip(options.len().checked_sub(1)) {
            *index = (old.min(last) as isize + step).rem_euclid(last as isize + 1) as usize;
        }
        if let Some(option) = options.get(*index) {
            self.set_value(option);
        }
        old != *index
    }

    /// A line of text to edit. Typing stops at `max_chars` Unicode scalar values.
    pub fn text_field(
        &mut self,
        text: impl Display,
        value: &mut String,
        max_chars: usize,
    ) -> TextEdit {
        let field = |caret, composing| Kind::Field { caret, composing };
        let control = self.control(field(0, [0; 2]), text);
        if control.is_none() || control != self.focus {
            self.set_value(value);
            return TextEdit::default();
        }
        let changed = self.editor.apply(value, max_chars);
        let (before, after) = value.split_at(self.editor.caret);
        let start = self.text.len();
        self.text.extend([before, &self.editor.composing, after]);
        self.last().value = start..self.text.len();
        let composing = [
            before.len(),
            value.len() - after.len() + self.editor.composing.len(),
        ];
        self.last().kind = field(before.len() + self.editor.composing_caret, composing);
        let submitted = self.is_activated(control);
        TextEdit { changed, submitted }
    }

    /// Lays widgets side by side.
    pub fn row<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add(Kind::Row, "");
        self.fill(contents)
    }

    /// Lays widgets one under another, as within a row.
    pub fn column<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.add(Kind::Column, "");
        self.fill(contents)
    }

    /// A column that scrolls once it is taller than `rows` buttons, or than the screen allows.
    pub fn list<R>(&mut self, rows: usize, contents: impl FnOnce(&mut Self) -> R) -> R {
        let index = self.lists;
        self.lists += 1;
        if self.scrolls.len() == index {
            self.scrolls.push(Scroll::default());
        }
        self.scrolls[index].node = self.nodes.len();
        self.add(Kind::List { rows, index }, "");
        let outer = self.list.replace(index);
        let result = self.fill(contents);
        self.list = outer;
        result
    }

    /// Whether the player pressed Escape or the pad's East button. Asking takes both from the game.
    pub fn back(&mut self) -> bool {
        self.asked_back = true;
        if self.intent.back {
            self.cue = Some(Cue::Back);
        }
        self.intent.back
    }

    /// Whether the last control added has the focus.
    pub fn is_focused(&self) -> bool {
        self.focus.is_some() && self.focus == self.controls.len().checked_sub(1)
    }

    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            text: String::new(),
            controls: Vec::new(),
            scrolls: Vec::new(),
            intent: Intent::default(),
            editor: Editor::default(),
            focus: None,
            pressed: None,
            reveal: false,
            cue: None,
            asked_back: false,
            focus_name: String::new(),
            old_count: 0,
            was_typing: false,
            lists: 0,
            list: None,
            next_enabled: true,
        }
    }

    pub(crate) fn title(&mut self, text: &str) {
        self.heading(text);
        self.space(0.0);
    }

    pub(crate) fn begin(&mut self) {
        (self.old_count, self.was_typing) = (self.controls.len(), self.is_typing());
        self.focus_name.clear();
        if let Some(name) = self.focused_node().map(|node| node.name.clone()) {
            self.focus_name.push_str(&self.text[name]);
        }
        self.nodes.clear();
        self.text.clear();
        self.controls.clear();
        (self.lists, self.asked_back, self.next_enabled) = (0, false, true);
    }

    /// Keeps the focus in place, or on the nearest control that can have it. When controls come or
    /// go, it follows its name.
    pub(crate) fn end(&mut self, needs_focus: bool) {
        self.scrolls.truncate(self.lists);
        self.intent = Intent::default();
        if self.focus.is_none() && !needs_focus {
            return;
        }
        let old = self.focus.unwrap_or(0);
        let renamed = |control| {
            self.focus.is_some() && self.text[self.node_of(control).name.clone()] != self.focus_name
        };
        let shifted = self.controls.len() != self.old_count;
        // A HUD's field takes the keyboard from the game, so only the player may enter one.
        let allowed = |&control: &usize| {
            let is_field = matches!(self.node_of(control).kind, Kind::Field { .. });
            let same = if shifted {
                !renamed(control)
            } else {
                control == old
            };
            needs_focus || !is_field || (self.was_typing && same)
        };
        let nearest = self
            .usable()
            .min_by_key(|&control| {
                (
                    shifted && renamed(control),
                    control.abs_diff(old),
                    control < old,
                )
            })
            .filter(allowed);
        self.reveal |= nearest != self.focus;
        self.set_focus(nearest);
    }

    /// Returns whether it moved.
    pub(crate) fn set_focus(&mut self, control: Option<usize>) -> bool {
        let moved = std::mem::replace(&mut self.focus, control) != control;
        if moved {
            self.editor.restart();
        }
        moved
    }

    pub(crate) fn usable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.controls.len()).filter(|&control| self.node_of(control).enabled)
    }

    pub(crate) fn node_of(&self, control: usize) -> &Node {
        &self.nodes[self.controls[control]]
    }

    pub(crate) fn focused_node(&self) -> Option<&Node> {
        self.focus.map(|control| self.node_of(control))
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.focused_node()
            .is_some_and(|node| matches!(node.kind, Kind::Field { .. }))
    }

    fn write(&mut self, text: impl Display) -> Range<usize> {
        let start = self.text.len();
        // Only a faulty `Display` fails, and what it wrote until then is shown.
        let _ = write!(self.text, "{text}");
        start..self.text.len()
    }

    fn add(&mut self, kind: Kind, name: impl Display) {
        let name = self.write(name);
        self.nodes.push(Node {
            kind,
            end: self.nodes.len() + 1,
            name,
            value: 0..0,
            control: None,
            enabled: true,
            list: self.list,
            look: Look::default(),
            size: Vec2::ZERO,
            rect: Rect::default(),
            clip: Rect::default(),
            unrolled: 0.0,
        });
    }

    fn last(&mut self) -> &mut Node {
        let last = self.nodes.len() - 1;
        &mut self.nodes[last]
    }

    fn set_value(&mut self, value: impl Display) {
        self.last().value = self.write(value);
    }

    fn element(&mut self, kind: Kind, text: impl Display) -> WidgetBuilder<'_> {
        self.add(kind, text);
        WidgetBuilder(&mut self.last().look)
    }

    /// Returns its place, unless it is disabled.
    fn control(&mut self, kind: Kind, text: impl Display) -> Option<usize> {
        let (control, enabled) = (self.controls.len(), self.next_enabled);
        self.next_enabled = true;
        self.controls.push(self.nodes.len());
        self.add(kind, text);
        let node = self.last();
        (node.control, node.enabled) = (Some(control), enabled);
        enabled.then_some(control)
    }

    /// Puts what `contents` adds under the last node.
    fn fill<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        let parent = self.nodes.len() - 1;
        let result = contents(self);
        self.nodes[parent].end = self.nodes.len();
        result
    }

    fn is_activated(&mut self, control: Option<usize>) -> bool {
        let activated = control.is_some() && control == self.intent.activated;
        if activated {
            self.cue = Some(Cue::Accept);
        }
        activated
    }

    fn step_of(&mut self, control: Option<usize>) -> Option<isize> {
        let (_, step) = self.intent.stepped.filter(|&(to, _)| control == Some(to))?;
        self.cue = Some(Cue::Move);
        Some(step)
    }
}
