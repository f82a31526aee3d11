//! Sticks and buttons on a touch screen, which work the game's actions.

mod control;
mod fingers;
mod paint;

pub use control::TouchControl;

use crate::Ui;
use fingers::Fingers;
use njin_app::{Context, FrameEnded, Module, SceneId, SnapshotSystems};
use njin_core::{Rect, Vec2};
use njin_input::Input;
use njin_render::Screen;
use njin_schedule::Phase;

/// Between the controls and the window's edges, in logical pixels.
const MARGIN: f32 = 20.0;
/// Between two controls.
const GAP: f32 = 12.0;
/// In a window whose shorter side is less than this, the controls shrink in proportion.
const FULL_SIZE_FROM: f32 = 360.0;

/// Controls on the screen, for players who use touch. Its module puts it in `ctx.state`.
///
/// They show from the first touch, and hide when a key or a gamepad is used. They lie at the edges
/// of the window and are measured in its logical pixels, so they fit a thumb whatever the game's
/// resolution.
///
/// ```
/// # use {njin_app::{App, Config}, njin_core::Vec2, njin_input::TouchPhase, njin_ui::*};
/// let touch = TouchControls::new([TouchControl::stick("move"), TouchControl::button("jump")]);
/// let mut game = App::new(Config::new("doc")).register(touch.module()).headless()?;
/// game.context().input.add_axis2("move");
/// game.context().input.add_action("jump");
///
/// game.touch(1, TouchPhase::Started, Vec2::ZERO);
/// game.step()?;
/// let jump = game.context().state.get::<TouchControls>().find("jump").unwrap();
/// game.touch(2, TouchPhase::Started, jump.center());
/// game.step()?;
/// assert!(game.context().input.just_pressed("jump"));
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TouchControls {
    controls: Vec<TouchControl>,
    /// Empty for all scenes.
    scenes: Vec<String>,
    fingers: Fingers,
    last_scene: SceneId,
    in_use: bool,
    shown: bool,
    /// Whether a popup claimed all input in the last frame.
    blocked: bool,
    scale: f32,
}

impl TouchControls {
    /// These controls, in every scene. Those with one anchor line up from the edge inwards.
    pub fn new(controls: impl IntoIterator<Item = TouchControl>) -> Self {
        Self {
            controls: controls.into_iter().collect(),
            scenes: Vec::new(),
            fingers: Fingers::default(),
            last_scene: SceneId::NONE,
            in_use: false,
            shown: false,
            blocked: false,
            scale: 1.0,
        }
    }

    /// Shows them only while `scene` is current. Call it again to allow another scene as well.
    #[must_use]
    pub fn in_scene(mut self, scene: impl Into<String>) -> Self {
        self.scenes.push(scene.into());
        self
    }

    /// The module `njin.ui.touch`, which works and draws the controls. A game registers one.
    pub fn module(self) -> Module {
        Module::new("njin.ui.touch", |systems| {
            let mut controls = Some(self);
            let insert = move |ctx: &mut Context| {
                if let Some(controls) = controls.take() {
                    ctx.state.insert(controls);
                }
            };
            systems.add(Phase::Startup, insert).named("insert controls");
            // The controls lie above the panels, so they claim fingers first.
            systems
                .add(Phase::PreUpdate, take_input)
                .before_stage(crate::PANEL_INPUT);
            systems.snapshot_keep::<Online>();
            systems.on_event(draw);
        })
    }

    /// Replaces the controls from the next frame, and releases the old ones. Pass none for a
    /// cutscene.
    pub fn set_controls(&mut self, controls: impl IntoIterator<Item = TouchControl>) {
        self.controls.clear();
        self.controls.extend(controls);
        self.fingers.forget();
        self.shown = false;
    }

    /// Whether the player last used touch, rather than a key or a gamepad: for choosing hints.
    pub fn is_touch_in_use(&self) -> bool {
        self.in_use
    }

    /// The first control on show that works this action or 2D axis, in logical pixels of the window.
    /// For an action of a pair, it is that action's half.
    pub fn find(&self, name: &str) -> Option<Rect> {
        let mut shown = self.controls.iter().filter(|_| self.shown);
        shown.find_map(|control| control.area_of(name))
    }

    fn notice_devices(&mut self, input: &Input) {
        let input = input.unmasked();
        let mut pressed = input.just_pressed_buttons();
        // Some systems click the mouse for a finger.
        if pressed.any(|button| !matches!(button, njin_input::Button::Mouse(_))) {
            self.in_use = false;
        }
        self.in_use |= input.touches().any(|touch| touch.just_started);
    }

    fn lay_out(&mut self, screen: Screen) {
        let window = screen.physical_size().as_vec2().max(Vec2::ONE) / screen.scale_factor();
        self.scale = (window.min_element() / FULL_SIZE_FROM).min(1.0);
        let room = window / self.scale - 2.0 * MARGIN;
        for index in 0..self.controls.len() {
            let control = &self.controls[index];
            let width = |row: &[TouchControl]| -> f32 {
                let row = row.iter().filter(|other| other.anchor == control.anchor);
                row.map(|other| other.extent().x + GAP).sum()
            };
            let (size, shares) = (control.extent(), control.anchor.shares());
            let row = Vec2::new(width(&self.controls) - GAP, size.y);
            let to_its_left = match shares.x == 1.0 {
                true => width(&self.controls[index + 1..]),
                false => width(&self.controls[..index]),
            };
            let corner = MARGIN + (room - row) * shares + Vec2::X * to_its_left + control.offset;
            self.controls[index].rect = Rect::at(corner * self.scale, size * self.scale);
        }
    }
}

/// The controls as the last new frame left them, in a game that can go online. A rollback or the start
/// of a match takes the controls back, but not the player's hands.
struct Online(TouchControls);

fn take_input(ctx: &mut Context) {
    if ctx.input.is_repeat() {
        return;
    }
    let kept = ctx.state.remove();
    let Some(touch) = ctx.state.try_get_mut::<TouchControls>() else {
        return;
    };
    if let Some(Online(kept)) = kept {
        let [old, new] = [&kept, &*touch].map(|it| it.controls.iter().map(|it| &it.actions));
        let is_same = old.eq(new);
        (touch.fingers, touch.in_use) = (kept.fingers, kept.in_use);
        if !is_same {
            touch.fingers.forget();
        }
    }
    let (screen, scene) = (ctx.window.screen(), ctx.scenes.current());
    let in_scene = |name: &String| scene == Some(name);
    let allowed = !touch.blocked && (touch.scenes.is_empty() || touch.scenes.iter().any(in_scene));
    // The touch that reveals the controls presses none: the player has not seen them.
    let was_in_use = touch.in_use;
    touch.notice_devices(ctx.input.local());
    touch.shown = allowed && touch.in_use;
    touch.lay_out(screen);

    let same_scene = std::mem::replace(&mut touch.last_scene, ctx.scenes.id()) == ctx.scenes.id();
    let live = touch.shown && was_in_use && same_scene;
    (touch.fingers).follow(&touch.controls, ctx.input.local_mut(), screen, live);
    if ctx.window.run_mode().can_go_online {
        let kept = Online(touch.clone());
        ctx.state.insert(kept);
    }
}

fn draw(ctx: &mut Context, _: &FrameEnded) {
    let theme = ctx.state.try_get::<Ui>().map(Ui::theme).unwrap_or_default();
    let Some(touch) = ctx.state.try_get_mut::<TouchControls>() else {
        return;
    };
    touch.blocked = ctx.input.is_all_claimed();
    touch.shown &= !touch.blocked;
    if touch.shown {
        let mut painter = paint::Painter::new(&mut ctx.draw, &theme, &ctx.locale, touch.scale);
        for (index, control) in touch.controls.iter().enumerate() {
            painter.control(control, touch.fingers.on(index));
        }
    }
}
