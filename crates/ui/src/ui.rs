//! What is kept from one frame to the next.

mod drag;
mod keys;
mod lookup;
mod pointer;

pub(crate) use drag::Drag;

use crate::identity::continues;
use crate::metrics::Metrics;
use crate::{Theme, Widgets};
use keys::Repeat;
use lookup::Lookup;
use njin_app::{Context, FrameEnded, SceneId, Scenes};
use njin_core::{Rect, Vec2};
use njin_render::Screen;
use pointer::Grab;
use std::panic::Location;

/// The kinds of panel, from the lowest on the screen to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Hud,
    Menu,
    Popup,
}

/// What identifies a panel, apart from its title.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Site {
    Call(&'static Location<'static>),
    Id(u64),
}

/// A panel as it was last shown.
#[derive(Clone)]
pub(crate) struct PanelState {
    site: Site,
    /// Tells it from every panel that there has been.
    pub(crate) serial: u64,
    /// The current scene when it first showed.
    scene: SceneId,
    title: String,
    /// Whether the title changed in the last frame.
    title_changed: bool,
    shown: bool,
    pub(crate) role: Role,
    pub(crate) covered: bool,
    /// When it appeared or was last clicked, to tell which is on top.
    pub(crate) raised: u64,
    pub(crate) has_focus: bool,
    /// Whether Enter or Escape ended the typing in a HUD, which then returns the keyboard to the
    /// game.
    pub(crate) leaving_field: bool,
    pub(crate) rect: Rect,
    pub(crate) metrics: Metrics,
    pub(crate) grab: Option<Grab>,
    pub(crate) widgets: Widgets,
}

impl PanelState {
    pub(crate) fn z_order(&self) -> (bool, Role, u64) {
        (!self.covered, self.role, self.raised)
    }

    /// Returns whether the title changed to other words unexpectedly: not in every frame, and not
    /// as a result of the player's last input.
    pub(crate) fn retitle(&mut self, title: &str) -> bool {
        let expected = self.title_changed || self.widgets.history.any_used();
        let is_unexpected = !expected && !continues(&self.title, title);
        self.title_changed = self.title != title;
        title.clone_into(&mut self.title);
        is_unexpected
    }

    fn wants_focus(&self) -> bool {
        let widgets = &self.widgets;
        match self.role {
            Role::Hud => widgets.is_typing(),
            Role::Menu => {
                !widgets.controls.is_empty() || widgets.asked_back || !widgets.scrolls.is_empty()
            }
            Role::Popup => true,
        }
    }
}

/// The theme and the panels on show. It is in `ctx.state`.
#[derive(Clone, Default)]
pub struct Ui {
    pub(crate) theme: Theme,
    pub(crate) panels: Vec<PanelState>,
    pub(crate) raises: u64,
    pub(crate) cursor: Option<Vec2>,
    pub(crate) drag: Option<Drag>,
    repeat: Repeat,
    lookup: Lookup,
}

impl Ui {
    /// How panels look and sound.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Sets how panels look and sound, for those shown from now on.
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// The size of ordinary text on this screen, from which every other size follows.
    pub fn text_size(&self, screen: Screen) -> f32 {
        // An expanded screen is taller only to show more, so the text keeps its size.
        let made_for = screen.design_size().or(screen.virtual_size());
        let height = made_for.map_or(screen.size().y, |size| size.y as f32);
        let chosen = (self.theme.text_size).filter(|size| size.is_finite() && *size >= 1.0);
        chosen.unwrap_or((6.0 + height / 45.0).round())
    }

    /// The visible part of the widget with this text, in screen coordinates, as last drawn. Of
    /// several, it is the first in the topmost panel. One scrolled out of sight is not found.
    pub fn find(&self, text: &str) -> Option<Rect> {
        let found = self.panels.iter().filter_map(|panel| {
            let (nodes, all) = (&panel.widgets.nodes, &panel.widgets.text);
            let mut named = nodes.iter().filter(|node| all[node.name.clone()] == *text);
            Some((panel.z_order(), named.find_map(|node| node.visible())?))
        });
        found
            .max_by_key(|&(z_order, _)| z_order)
            .map(|(_, rect)| rect)
    }

    /// The text of the control that keys and gamepads would activate.
    pub fn focused(&self) -> Option<&str> {
        let widgets = &self.panels[self.focused_panel()?].widgets;
        Some(&widgets.text[widgets.focused_node()?.name.clone()])
    }

    /// Gives the focus to the control with this text or this [id](Widgets::id), in the topmost panel that
    /// had one when it was last shown. That panel gets the keyboard and the pads. Returns whether there was one.
    pub fn set_focus(&mut self, text_or_id: &str) -> bool {
        let find = |panel: &PanelState| panel.widgets.find_control(text_or_id);
        let Some(index) = self.topmost(|panel| find(panel).is_some()) else {
            return false;
        };
        let (control, panel) = (find(&self.panels[index]), &mut self.panels[index]);
        self.raises += 1;
        (panel.raised, panel.widgets.focus_is_pointed) = (self.raises, false);
        panel.widgets.reveal |= panel.widgets.set_focus(control);
        true
    }

    /// The panel that has the keyboard and gamepad focus.
    fn focused_panel(&self) -> Option<usize> {
        self.topmost(PanelState::wants_focus)
    }

    pub(crate) fn topmost(&self, test: impl Fn(&PanelState) -> bool) -> Option<usize> {
        let panels = self.panels.iter().enumerate();
        let live = panels.filter(|(_, panel)| !panel.covered && test(panel));
        live.max_by_key(|(_, panel)| panel.z_order())
            .map(|(index, _)| index)
    }

    /// Finds or adds a panel's state. Returns its index, and how many panels of its role lie under
    /// it.
    pub(crate) fn open(
        &mut self,
        site: Site,
        role: Role,
        title: &str,
        scenes: &Scenes,
    ) -> (usize, i16) {
        let (scene, covered) = (scenes.id(), scenes.is_covered());
        let fits = |panel: &PanelState| {
            let in_scene = (panel.scene == scene) != covered;
            panel.site == site && panel.role == role && in_scene
        };
        // The title tells apart the panels of one loop.
        let titled = |panel: &PanelState| fits(panel) && panel.title == title;
        let key = |title| lookup::key(site, role, title);
        self.lookup.update(&self.panels);
        let known = self.lookup.find(key(Some(title)), &self.panels, titled);
        let known = known.or_else(|| self.lookup.find(key(None), &self.panels, fits));
        let index = known.unwrap_or_else(|| {
            self.raises += 1;
            self.lookup.add(role);
            // A panel that first shows while covered belongs to the scene underneath.
            let running_below = Some(scenes.owner().get()).filter(|&owner| owner != scene);
            let owner = running_below.or(scenes.ids().rev().nth(covered.into()));
            self.panels.push(PanelState {
                site,
                serial: self.raises,
                scene: owner.unwrap_or_default(),
                title: title.into(),
                title_changed: false,
                shown: true,
                role,
                covered,
                raised: self.raises,
                has_focus: true,
                leaving_field: false,
                rect: Rect::default(),
                metrics: Metrics::default(),
                grab: None,
                widgets: Widgets::default(),
            });
            self.panels.len() - 1
        });
        let panel = &mut self.panels[index];
        panel.has_focus |= panel.covered;
        (panel.shown, panel.covered) = (true, covered);
        let order = self.lookup.depths[index];
        (index, i16::try_from(order).unwrap_or(i16::MAX))
    }
}

/// Matches the frame's input against the last frame's layout, stores it in the panels, and claims
/// it.
pub(crate) fn take_input(ctx: &mut Context) {
    let Some(ui) = ctx.state.try_get_mut::<Ui>() else {
        return;
    };
    ui.lookup.is_current = false;
    // A menu whose scene has just exited would hide the held keys from this frame's ticks.
    let is_gone = |scene| scene != SceneId::NONE && ctx.scenes.ids().all(|id| id != scene);
    (ui.panels).retain(|panel| panel.role == Role::Hud || !is_gone(panel.scene));
    for panel in &mut ui.panels {
        (panel.widgets.pressed, panel.widgets.pointer) = (None, None);
        panel.widgets.focus_age += ctx.time.delta_real();
        panel.widgets.editor.forget_composing();
    }
    let popup = ui.topmost(|panel| panel.role == Role::Popup);
    ui.point(&mut ctx.input, popup, ctx.time.delta_real());
    let focused_panel = ui.focused_panel();
    for (index, panel) in ui.panels.iter_mut().enumerate() {
        panel.has_focus = focused_panel == Some(index);
    }
    match focused_panel {
        Some(index) => {
            ui.panels[index].carry(&mut ctx.input, &mut ui.drag);
            ui.panels[index].navigate(&mut ctx.input, &mut ui.repeat, ctx.time.delta_real());
        }
        None => ui.repeat = Repeat::default(),
    }
    if popup.is_some() {
        ctx.input.claim_all();
    }
}

pub(crate) fn forget_unshown(ctx: &mut Context, _: &FrameEnded) {
    if let Some(ui) = ctx.state.try_get_mut::<Ui>() {
        ui.lookup.is_current = false;
        ui.panels
            .retain_mut(|panel| std::mem::take(&mut panel.shown));
        let has_source = |drag: &Drag| {
            ui.panels
                .iter()
                .any(|it| it.serial == drag.source && !it.covered)
        };
        ui.drag = ui.drag.filter(has_source);
    }
}
