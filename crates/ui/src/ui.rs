//! What is kept from one frame to the next.

mod keys;
mod pointer;

use crate::identity::continues;
use crate::metrics::Metrics;
use crate::{Theme, Widgets};
use keys::Repeat;
use njin_app::{Context, FrameEnded, SceneId, Scenes};
use njin_core::{Rect, Vec2};
use pointer::Grab;
use std::panic::Location;

/// The kinds of panel, from the lowest on the screen to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Hud,
    Menu,
    Popup,
}

/// A panel as it was last shown.
pub(crate) struct Sheet {
    site: &'static Location<'static>,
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
    pub(crate) has_keys: bool,
    /// Whether Enter or Escape ended the typing in a HUD, which then gives the keyboard back.
    pub(crate) leaving_field: bool,
    pub(crate) rect: Rect,
    pub(crate) metrics: Metrics,
    pub(crate) grab: Option<Grab>,
    pub(crate) widgets: Widgets,
}

impl Sheet {
    pub(crate) fn height(&self) -> (bool, Role, u64) {
        (!self.covered, self.role, self.raised)
    }

    /// Returns whether the title changed to other words unexpectedly: not in every frame, and not
    /// as a result of the player's last input.
    pub(crate) fn retitle(&mut self, title: &str) -> bool {
        let expected = self.title_changed || self.widgets.marks.any_used();
        let surprises = !expected && !continues(&self.title, title);
        self.title_changed = self.title != title;
        title.clone_into(&mut self.title);
        surprises
    }

    fn wants_keys(&self) -> bool {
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
#[derive(Default)]
pub struct Ui {
    pub(crate) theme: Theme,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) raises: u64,
    pub(crate) cursor: Option<Vec2>,
    repeat: Repeat,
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

    /// The visible part of the widget with this text, in screen coordinates, as last drawn. Of
    /// several, it is the first in the topmost panel. One scrolled out of sight is not found.
    pub fn find(&self, text: &str) -> Option<Rect> {
        let found = self.sheets.iter().filter_map(|sheet| {
            let (nodes, all) = (&sheet.widgets.nodes, &sheet.widgets.text);
            let mut named = nodes.iter().filter(|node| all[node.name.clone()] == *text);
            Some((sheet.height(), named.find_map(|node| node.visible())?))
        });
        found
            .max_by_key(|&(height, _)| height)
            .map(|(_, rect)| rect)
    }

    /// The text of the control that keys and gamepads would activate.
    pub fn focused(&self) -> Option<&str> {
        let widgets = &self.sheets[self.steered()?].widgets;
        Some(&widgets.text[widgets.focused_node()?.name.clone()])
    }

    /// The panel that has the keys.
    fn steered(&self) -> Option<usize> {
        self.topmost(Sheet::wants_keys)
    }

    pub(crate) fn topmost(&self, test: impl Fn(&Sheet) -> bool) -> Option<usize> {
        let sheets = self.sheets.iter().enumerate();
        let live = sheets.filter(|(_, sheet)| !sheet.covered && test(sheet));
        live.max_by_key(|(_, sheet)| sheet.height())
            .map(|(index, _)| index)
    }

    /// Finds or adds a panel's sheet. Returns its index, and how many of its role lie under it.
    pub(crate) fn open(
        &mut self,
        site: &'static Location<'static>,
        role: Role,
        title: &str,
        scenes: &Scenes,
    ) -> (usize, i16) {
        let (scene, covered) = (scenes.id(), scenes.is_covered());
        let fits = |sheet: &Sheet| {
            let in_scene = (sheet.scene == scene) != covered;
            !sheet.shown && sheet.site == site && sheet.role == role && in_scene
        };
        // The title tells apart the panels of one loop.
        let titled = |sheet: &Sheet| fits(sheet) && sheet.title == title;
        let known = self.sheets.iter().position(titled);
        let known = known.or_else(|| self.sheets.iter().position(fits));
        let index = known.unwrap_or_else(|| {
            self.raises += 1;
            // A panel that first shows while covered belongs to the scene underneath.
            let owner = scenes.ids().rev().nth(covered.into());
            self.sheets.push(Sheet {
                site,
                scene: owner.unwrap_or_default(),
                title: title.into(),
                title_changed: false,
                shown: true,
                role,
                covered,
                raised: self.raises,
                has_keys: true,
                leaving_field: false,
                rect: Rect::default(),
                metrics: Metrics::default(),
                grab: None,
                widgets: Widgets::default(),
            });
            self.sheets.len() - 1
        });
        let sheet = &mut self.sheets[index];
        sheet.has_keys |= sheet.covered;
        (sheet.shown, sheet.covered) = (true, covered);
        let raised = sheet.raised;
        let under = |other: &&Sheet| other.role == role && other.raised < raised;
        let order = self.sheets.iter().filter(under).count();
        (index, i16::try_from(order).unwrap_or(i16::MAX))
    }
}

/// Turns the frame's input into what each panel is to do, by last frame's layout, and claims it.
pub(crate) fn take_input(ctx: &mut Context) {
    let Some(ui) = ctx.state.try_get_mut::<Ui>() else {
        return;
    };
    for sheet in &mut ui.sheets {
        sheet.widgets.pressed = None;
        sheet.widgets.editor.forget_composing();
    }
    let popup = ui.topmost(|sheet| sheet.role == Role::Popup);
    ui.point(&mut ctx.input, popup);
    let steered = ui.steered();
    for (index, sheet) in ui.sheets.iter_mut().enumerate() {
        sheet.has_keys = steered == Some(index);
    }
    match steered {
        Some(index) => {
            ui.sheets[index].steer(&mut ctx.input, &mut ui.repeat, ctx.time.delta_real())
        }
        None => ui.repeat = Repeat::default(),
    }
    if popup.is_some() {
        ctx.input.claim_all();
    }
}

pub(crate) fn forget_unshown(ctx: &mut Context, _: &FrameEnded) {
    if let Some(ui) = ctx.state.try_get_mut::<Ui>() {
        ui.sheets
            .retain_mut(|sheet| std::mem::take(&mut sheet.shown));
    }
}
