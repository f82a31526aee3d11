//! A box of widgets, anchored to the screen.

use crate::metrics::{Metrics, inset, opposite};
use crate::node::length;
use crate::painter::Painter;
use crate::ui::{Role, Site};
use crate::widgets::{PanelInput, UiSound};
use crate::{Theme, Ui, Widgets};
use njin_app::Context;
use njin_audio::{Bus, Play};
use njin_core::{Color, Rect, Vec2, vec2};
use njin_input::Device;
use njin_render::Align;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::Location;

const FIRST_LAYER: i16 = 1000;
const LAYERS_PER_ROLE: i16 = 100;
const FLOATING_LAYER: i16 = FIRST_LAYER + 6 * LAYERS_PER_ROLE;

/// The place on the screen that a [`Panel`] keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    #[default]
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

impl Anchor {
    /// How much of the spare room goes on the left, and above.
    pub(crate) fn shares(self) -> Vec2 {
        vec2((self as u8 % 3).into(), (self as u8 / 3).into()) / 2.0
    }

    fn side(self) -> Align {
        [Align::Left, Align::Center, Align::Right][self as usize % 3]
    }
}

/// A box of widgets that sizes itself to them. [`show`](Self::show) it in every frame.
///
/// ```
/// # use {njin_app::{App, Config, Context, Module}, njin_input::Key, njin_ui::*};
/// fn menu(ctx: &mut Context) {
///     Panel::menu().title("Paused").dim(true).show(ctx, |ui, ctx| {
///         if ui.button("Resume") || ui.back() {
///             ctx.scenes.pop();
///         }
///     });
/// }
///
/// # let phase = njin_schedule::Phase::PostRender;
/// # let menus = Module::new("menus", move |systems| _ = systems.add(phase, menu));
/// # let mut game = App::new(Config::new("doc")).register_all([module(), menus]).headless()?;
/// game.step()?;
/// assert_eq!(game.context().state.get::<Ui>().focused(), Some("Resume"));
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a panel does nothing until `show` is called"]
pub struct Panel<'a> {
    role: Role,
    title: Option<&'a str>,
    anchor: Anchor,
    offset: Vec2,
    width: Option<f32>,
    max_width: Option<f32>,
    id: Option<u64>,
    framed: bool,
    dim: bool,
}

impl<'a> Panel<'a> {
    /// A panel without a frame, which takes no input but clicks and touches on its controls.
    pub fn hud(anchor: Anchor) -> Self {
        Self::new(Role::Hud).anchor(anchor)
    }

    /// A framed panel that keys and gamepads steer.
    pub fn menu() -> Self {
        Self::new(Role::Menu)
    }

    /// A menu above all others, which takes every button, finger and the wheel while it shows.
    pub fn popup() -> Self {
        Self::new(Role::Popup)
    }

    fn new(role: Role) -> Self {
        Self {
            role,
            title: None,
            anchor: Anchor::Center,
            offset: Vec2::ZERO,
            width: None,
            max_width: None,
            id: None,
            framed: role != Role::Hud,
            dim: role == Role::Popup,
        }
    }

    /// Starts it with a heading.
    pub fn title(self, title: &'a str) -> Self {
        let title = Some(title);
        Self { title, ..self }
    }

    /// Sets where it lies, a small margin from the edges.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Moves it from its anchor, right and down.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Sets its least width in pixels, frame included; for a menu, 12 times the text size by default.
    pub fn width(self, width: f32) -> Self {
        let width = length(width);
        Self { width, ..self }
    }

    /// Sets its greatest width in pixels, at which text breaks into lines; the screen's by default.
    pub fn max_width(self, width: f32) -> Self {
        let max_width = length(width);
        Self { max_width, ..self }
    }

    /// Identifies it by `id`, in place of the call that shows it. A panel with another id starts
    /// with a fresh focus and scroll position.
    pub fn id(self, id: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        id.hash(&mut hasher);
        let id = Some(hasher.finish());
        Self { id, ..self }
    }

    /// Sets whether the theme's frame is drawn behind it.
    pub fn framed(self, framed: bool) -> Self {
        Self { framed, ..self }
    }

    /// Sets whether the rest of the screen is darkened.
    pub fn dim(self, dim: bool) -> Self {
        Self { dim, ..self }
    }

    /// Calls `contents` to add the widgets, then lays them out and draws them in screen space.
    ///
    /// # Panics
    /// If `ctx.state` holds no [`Ui`]. `njin::create` puts one there.
    #[track_caller]
    pub fn show<R>(
        self,
        ctx: &mut Context,
        contents: impl FnOnce(&mut Widgets, &mut Context) -> R,
    ) -> R {
        let title = self.title.unwrap_or("");
        let ui = ctx.state.get_mut::<Ui>();
        let site = self.id.map_or(Site::Call(Location::caller()), Site::Id);
        let (index, order) = ui.open(site, self.role, title, &ctx.scenes);
        let state = &mut ui.panels[index];
        let (covered, inactive) = (state.covered, state.covered || !state.has_focus);
        let retitled = state.retitle(title);
        // The widgets leave `ctx.state` while `contents` runs, so that it can borrow the whole
        // context.
        let mut widgets = std::mem::take(&mut state.widgets);
        // A new title asks another question, so input that was meant for the old one is dropped.
        if covered || retitled {
            (widgets.input, widgets.held, widgets.pressed) = (PanelInput::default(), None, None);
            widgets.editor.clear_keystrokes();
            widgets.editor.forget_composing();
            widgets.sound = None;
        }
        widgets.shows_focus = !covered && (self.role == Role::Hud || !inactive);
        widgets.dragged = ui.drag.map(|drag| drag.payload);
        widgets.offers_keyboard = ctx.input.device() != Device::Keyboard;
        widgets.begin();
        let result = widgets.column(|widgets| {
            let all = |widgets: &mut Widgets| {
                if let Some(title) = self.title {
                    widgets.title(title);
                }
                contents(widgets, ctx)
            };
            match widgets.scrolls_whole && self.role != Role::Hud {
                true => widgets.list(usize::MAX, all),
                false => all(widgets),
            }
        });
        widgets.end(self.role != Role::Hud, inactive);

        let rank = self.role as i16 + if covered { 0 } else { 3 };
        let layer = FIRST_LAYER + rank * LAYERS_PER_ROLE + order.min(LAYERS_PER_ROLE - 1);
        self.finish(ctx, index, layer, widgets);
        crate::keyboard::show_if_open(ctx, index);
        result
    }

    fn finish(self, ctx: &mut Context, index: usize, layer: i16, mut widgets: Widgets) {
        let ui = ctx.state.get_mut::<Ui>();
        let (em, screen) = (ui.text_size(ctx.draw.screen()), ctx.draw.screen().rect());
        let (theme, state) = (&ui.theme, &mut ui.panels[index]);
        let (hud, right_to_left) = (self.role == Role::Hud, ctx.locale.is_right_to_left());
        let mut painter = Painter {
            draw: &mut ctx.draw,
            theme,
            metrics: Metrics { em, right_to_left },
            mirror: None,
            layer,
            clip: screen,
            align: match (hud, right_to_left) {
                (false, _) => Align::Center,
                (true, false) => self.anchor.side(),
                // Mirroring then brings it back to its own edge of the screen.
                (true, true) => opposite(self.anchor.side()),
            },
        };
        state.metrics = painter.metrics;
        state.rect = self.lay_out(&mut widgets, &mut painter);
        if self.dim {
            painter.rect(screen, 0.0, Color::BLACK.alpha(0.55));
        }
        if self.framed {
            painter.skin(theme.panel, state.rect);
        }
        let drag = ui.drag.filter(|drag| drag.source == state.serial);
        let lifted = drag.and_then(|drag| widgets.dragged_nodes(&drag));
        if let Some(caret) =
            widgets.paint(&mut painter, !self.framed, lifted.clone().unwrap_or(0..0))
        {
            ctx.input.request_ime(caret);
        }
        if let Some(list) = ctx.window.screen_reader().filter(|_| !state.covered) {
            widgets.describe(state.serial, &mut painter, list);
        }
        (painter.layer, painter.clip) = (FLOATING_LAYER, screen);
        match (drag, lifted) {
            (Some(drag), Some(nodes)) => widgets.paint_dragged(nodes, &drag, &mut painter),
            (Some(_), None) => ui.drag = None,
            _ if widgets.shows_tooltip() => widgets.paint_tooltip(&mut painter),
            _ => {}
        }
        widgets.remember_custom_corners();
        if let Some(text) = widgets.editor.copied.take() {
            ctx.window.copy_text(text);
        }
        if std::mem::take(&mut widgets.wants_raising) {
            ui.raises += 1;
            state.raised = ui.raises;
        }
        if let Some(sound) = widgets.sound.take().and_then(|kind| sound_of(kind, theme)) {
            ctx.audio.play_with(sound, Play::new().bus(Bus::Ui));
        }
        state.widgets = widgets;
    }

    fn lay_out(self, widgets: &mut Widgets, painter: &mut Painter) -> Rect {
        let (metrics, hud) = (painter.metrics, self.role == Role::Hud);
        let border = painter.theme.panel.border().ceil();
        let padding = match self.framed {
            true => metrics.of(if hud { 0.45 } else { 0.9 }).max(border),
            false => 0.0,
        };
        let room = painter.clip.grown(-metrics.of(0.55));
        let widest = self
            .max_width
            .unwrap_or(f32::MAX)
            .min(room.width.max(self.width.unwrap_or(0.0)));
        let mut size =
            widgets.measure(painter, vec2(widest, room.height) - 2.0 * padding) + 2.0 * padding;
        let usual = if hud {
            0.0
        } else {
            metrics.of(12.0).min(widest)
        };
        size.x = size.x.max(self.width.unwrap_or(usual).round());
        let corner = room.min() + (room.size() - size) * self.anchor.shares() + self.offset;
        let rect = Rect::at(corner.floor(), size);
        widgets.arrange(painter, inset(rect, Vec2::splat(padding)));
        rect
    }
}

fn sound_of(sound: UiSound, theme: &Theme) -> Option<njin_audio::Sound> {
    match sound {
        UiSound::Move => theme.move_sound,
        UiSound::Accept => theme.accept_sound,
        UiSound::Back => theme.back_sound,
    }
}
