//! What a panel's closure calls.

mod containers;
mod custom;
mod history;
mod options;

pub use custom::Response;

use crate::editor::{Editor, TextEdit};
use crate::identity::{ControlKey, Match};
use crate::node::{Kind, Node, Scroll, WidgetBuilder, fraction, length};
use history::ControlHistory;
use njin_core::{ToMarkup, Vec2};
use njin_render::{Recorded, Sprite};
use std::fmt::{Display, Write};
use std::ops::{Range, RangeInclusive};
use std::{mem, panic::Location};

/// The number of key or pad presses that cross a slider's whole range.
const SLIDER_STEPS: f32 = 20.0;

/// What the player did to a panel in this frame. Each control is given by its index in the last
/// frame, which is what the player saw.
#[derive(Clone, Copy, Default)]
pub(crate) struct PanelInput {
    pub(crate) activated: Option<usize>,
    pub(crate) stepped: Option<(usize, isize)>,
    pub(crate) slid: Option<(usize, f32)>,
    /// With the payload.
    pub(crate) dropped: Option<(usize, usize)>,
    pub(crate) tabbed: isize,
    pub(crate) back: bool,
}

impl PanelInput {
    /// The controls that the input is for.
    fn targets(self) -> [Option<usize>; 4] {
        [
            self.activated,
            self.stepped.unzip().0,
            self.slid.unzip().0,
            self.dropped.unzip().0,
        ]
    }
}

#[derive(Clone, Copy)]
pub(crate) enum UiSound {
    Move,
    Accept,
    Back,
}

/// Adds widgets to a [`Panel`](crate::Panel), from the top down.
#[derive(Clone, Default)]
pub struct Widgets {
    pub(crate) nodes: Vec<Node>,
    pub(crate) text: String,
    /// The node of each control.
    pub(crate) controls: Vec<usize>,
    pub(crate) scrolls: Vec<Scroll>,
    pub(crate) input: PanelInput,
    pub(crate) editor: Editor,
    pub(crate) focus: Option<usize>,
    /// The control that the mouse or a finger went down on, and the same while it is still over it.
    pub(crate) held: Option<usize>,
    pub(crate) pressed: Option<usize>,
    /// Whether lists are to bring the focus into view.
    pub(crate) reveal: bool,
    pub(crate) sound: Option<UiSound>,
    pub(crate) asked_back: bool,
    pub(crate) history: ControlHistory,
    pub(crate) lists: usize,
    pub(crate) has_tabs: bool,
    /// Whether it is too tall for the screen, and so is put in a list.
    pub(crate) scrolls_whole: bool,
    pub(crate) recorded: Vec<Recorded>,
    /// Where each custom widget was in the last frame.
    pub(crate) custom_corners: Vec<Vec2>,
    /// Where the mouse or a finger is, if it is on this panel.
    pub(crate) pointer: Option<Vec2>,
    /// The seconds for which the focus has stayed, and whether a pointer put it there.
    pub(crate) focus_age: f32,
    pub(crate) focus_is_pointed: bool,
    pub(crate) shows_focus: bool,
    /// Whether a focused field has a button for the on-screen keyboard, as it does by pad and touch.
    pub(crate) offers_keyboard: bool,
    pub(crate) dragged: Option<usize>,
    pub(crate) wants_raising: bool,
    wanted_focus: Option<usize>,
    has_shown: bool,
    /// The last control's index in the last frame, if input may be meant for it.
    last_match: Option<usize>,
    list: Option<usize>,
    /// The node of the innermost row, and the text of the last label.
    row: Option<usize>,
    above: Range<usize>,
    last_has_focus: bool,
    next_disabled: bool,
    next_id: Option<Range<usize>>,
}

impl Widgets {
    /// A line of text, or several.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, _| {
    ///         ui.label(format_args!("{} coins", 3)).scale(0.8);
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// assert!(game.context().state.get::<Ui>().find("3 coins").is_some());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn label(&mut self, text: impl Display) -> WidgetBuilder<'_> {
        self.element(Kind::Label, text)
    }

    /// A label with tags, such as `<b>` and `<button=jump>`; see [`Draw::markup`](njin_render::Draw::markup).
    pub fn markup(&mut self, markup: impl ToMarkup) -> WidgetBuilder<'_> {
        let label = self.label(std::fmt::from_fn(|f| markup.write_markup(f)));
        label.0.is_markup = true;
        label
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

    /// An empty gap, in pixels.
    pub fn space(&mut self, pixels: f32) {
        self.add(Kind::Space(length(pixels).unwrap_or(0.0)), "");
    }

    /// Sets whether the next control can be focused and used. If not, it is greyed out.
    pub fn enabled(&mut self, enabled: bool) -> &mut Self {
        self.next_disabled = !enabled;
        self
    }

    /// Names the next control, so that it keeps the focus and its presses whatever its text becomes.
    /// Only controls added in a loop need it, and only if their text does not tell them apart.
    pub fn id(&mut self, id: impl Display) -> &mut Self {
        self.next_id = Some(self.write(id));
        self
    }

    /// A button. Returns whether it was activated.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, ctx| {
    ///         if ui.button("Quit") {
    ///             ctx.quit();
    ///         }
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// game.press(Key::Enter);
    /// game.step()?;
    /// assert!(!game.is_running());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    #[track_caller]
    pub fn button(&mut self, text: impl Display) -> bool {
        self.button_with_value(text, "")
    }

    /// A button with `text` at its left and `value` at its right. Returns whether it was activated.
    #[track_caller]
    pub fn button_with_value(&mut self, text: impl Display, value: impl Display) -> bool {
        let control = self.control(Kind::Button, text, value);
        self.is_activated(control)
    }

    /// A button with a column of contents. Its name is not drawn. Returns whether it was activated.
    #[track_caller]
    pub fn card(&mut self, name: impl Display, contents: impl FnOnce(&mut Self)) -> bool {
        let control = self.control(Kind::Card, name, "");
        self.fill(contents);
        self.is_activated(control)
    }

    /// A switch. Returns whether it changed.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// #[derive(Default)]
    /// struct Hints(bool);
    ///
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, ctx| {
    ///         ui.toggle("Hints", &mut ctx.state.get_or_default::<Hints>().0);
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// game.press(Key::Enter);
    /// game.step()?;
    /// assert!(game.context().state.get::<Hints>().0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    #[track_caller]
    pub fn toggle(&mut self, text: impl Display, on: &mut bool) -> bool {
        let control = self.control(Kind::Toggle(*on), text, "");
        let flipped = self.is_activated(control);
        *on ^= flipped;
        self.last().kind = Kind::Toggle(*on);
        flipped
    }

    /// A slider, which keys and pads move by a twentieth of the range. Returns whether it changed.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// #[derive(Default)]
    /// struct Speed(f32);
    ///
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, ctx| {
    ///         ui.slider("Speed", &mut ctx.state.get_or_default::<Speed>().0, 0.0..=20.0);
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// game.press(Key::Right);
    /// game.step()?;
    /// assert_eq!(game.context().state.get::<Speed>().0.round(), 1.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    #[track_caller]
    pub fn slider(
        &mut self,
        text: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
    ) -> bool {
        let (start, end) = range.into_inner();
        let mut along = fraction((*value - start) / (end - start));
        let control = self.control(Kind::Slider(along), text, "");
        let slid = self.input.slid.filter(|&(to, _)| control == Some(to));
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
    #[track_caller]
    pub fn choice(
        &mut self,
        text: impl Display,
        index: &mut usize,
        options: &[impl Display],
    ) -> bool {
        let control = self.control(Kind::Choice, text, "");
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
    #[track_caller]
    pub fn text_field(
        &mut self,
        text: impl Display,
        value: &mut String,
        max_chars: usize,
    ) -> TextEdit {
        let field = |[caret, anchor]: [usize; 2], composing| Kind::Field {
            caret,
            anchor,
            composing,
        };
        let control = self.control(field([0; 2], [0; 2]), text, "");
        if !self.last_has_focus {
            self.set_value(value);
            return TextEdit::default();
        }
        let changed = control.is_some() && self.editor.apply(value, max_chars);
        let (before, after) = value.split_at(self.editor.caret_in(value));
        let start = self.text.len();
        self.text.extend([before, &self.editor.composing, after]);
        self.last().value = start..self.text.len();
        let composing = [
            before.len(),
            value.len() - after.len() + self.editor.composing.len(),
        ];
        let caret = before.len() + self.editor.composing_caret;
        let anchor = (self.editor.anchor_in(value)).filter(|_| self.editor.composing.is_empty());
        self.last().kind = field([caret, anchor.unwrap_or(caret)], composing);
        let submitted = self.is_activated(control);
        TextEdit { changed, submitted }
    }

    /// Whether the player pressed Escape or the pad's East button. Asking takes both from the game.
    ///
    /// ```
    /// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
    /// fn menu(ctx: &mut Context) {
    ///     Panel::menu().show(ctx, |ui, ctx| {
    ///         if ui.back() {
    ///             ctx.quit();
    ///         }
    ///     });
    /// }
    ///
    /// # let phase = njin_schedule::Phase::PostRender;
    /// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
    /// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
    /// game.step()?;
    /// game.press(Key::Escape);
    /// game.step()?;
    /// assert!(!game.is_running());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn back(&mut self) -> bool {
        self.asked_back = true;
        if self.input.back {
            self.sound = Some(UiSound::Back);
        }
        self.input.back
    }

    /// Whether the last control added has the focus.
    pub fn is_focused(&self) -> bool {
        self.last_has_focus
    }

    /// A heading with a gap under it, as [`Panel::title`](crate::Panel::title) adds. Its text may borrow
    /// from the context.
    pub fn title(&mut self, text: impl Display) {
        self.heading(text);
        self.space(0.0);
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.text.clear();
        self.controls.clear();
        self.recorded.clear();
        (self.has_tabs, self.last_match) = (false, None);
        (self.lists, self.asked_back, self.last_has_focus) = (0, false, false);
        (self.next_disabled, self.next_id, self.above) = (false, None, 0..0);
    }

    /// Returns whether it moved.
    pub(crate) fn set_focus(&mut self, control: Option<usize>) -> bool {
        let moved = mem::replace(&mut self.focus, control) != control;
        if moved {
            self.editor.restart();
            self.focus_age = 0.0;
        }
        moved
    }

    pub(crate) fn usable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.controls.len()).filter(|&control| self.node_of(control).enabled)
    }

    pub(crate) fn name_and_value(&self, node: &Node) -> [&str; 2] {
        [&node.name, &node.value].map(|bytes| &self.text[bytes.clone()])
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
            enabled: true,
            list: self.list,
            ..Node::default()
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
        if matches!(kind, Kind::Label | Kind::Heading) {
            self.above = self.last().name.clone();
        }
        WidgetBuilder(&mut self.last().look)
    }

    /// Adds a control. Returns its index in the last frame, if it is enabled and input may be meant
    /// for it.
    #[track_caller]
    fn control(&mut self, kind: Kind, text: impl Display, value: impl Display) -> Option<usize> {
        let (control, enabled) = (self.controls.len(), !mem::take(&mut self.next_disabled));
        self.controls.push(self.nodes.len());
        let mut before_in_row = self.nodes[self.row.unwrap_or(self.nodes.len())..].iter();
        let (beside, above) = match before_in_row.find(|node| !node.name.is_empty()) {
            // A neighbouring control may come and go, so its name is used only to tell duplicates
            // apart.
            Some(first) if first.control.is_some() => (0..0, first.name.clone()),
            first => (
                first.map_or(0..0, |first| first.name.clone()),
                self.above.clone(),
            ),
        };
        self.add(kind, text);
        self.set_value(value);
        let node = self.last();
        (node.control, node.enabled) = (Some(control), enabled);

        let label = [node.name.clone(), node.value.clone(), beside, above];
        let id = self.next_id.take();
        let key = ControlKey {
            origin: (Location::caller(), mem::discriminant(&kind)),
            has_id: id.is_some(),
            label: id.map_or(label, |id| [id, 0..0, 0..0, 0..0]),
            used: false,
            changes: 0,
        };
        let found = self.history.add(key, &self.text).filter(|_| enabled);
        self.last_has_focus = found.is_some_and(|(_, old)| self.focus == Some(old));
        self.last_match = found.filter(|&(found, _)| found == Match::Sure).unzip().1;
        let old = self.last_match?;
        let typed_in = self.focus.filter(|_| self.editor.has_keystrokes());
        if self.input.targets().contains(&Some(old)) || typed_in == Some(old) {
            self.history.set_used(control);
        }
        Some(old)
    }

    /// Puts what `contents` adds under the last node.
    fn fill<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        let parent = self.nodes.len() - 1;
        let result = contents(self);
        self.nodes[parent].end = self.nodes.len();
        result
    }

    fn is_activated(&mut self, control: Option<usize>) -> bool {
        let activated = control.is_some() && control == self.input.activated;
        if activated {
            self.sound = Some(UiSound::Accept);
        }
        activated
    }

    fn step_of(&mut self, control: Option<usize>) -> Option<isize> {
        let (_, step) = self.input.stepped.filter(|&(to, _)| control == Some(to))?;
        self.sound = Some(UiSound::Move);
        Some(step)
    }
}
