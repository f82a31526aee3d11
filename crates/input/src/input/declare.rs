use crate::actions::{Actions, Axis};
use crate::{Button, Input, Key, PadButton, Stick};

/// Declaring actions and axes with their default bindings, usually in `Startup`.
///
/// A pad button serves every player, each on their own pad. A key or mouse button serves the
/// [keyboard's player](Self::set_keyboard_player), unless it follows `for_player`. Declaring a name
/// again adds to it. Asking about a name that was never declared warns once and reads as idle.
impl Input {
    /// Declares an action, which is down while any of its buttons is.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key, PadButton};
    /// # let mut input = Input::new();
    /// input.add_action("jump").bind(Key::Space).bind(PadButton::South);
    /// input.begin_frame(&[InputEvent::down(Key::Space)]);
    /// assert!(input.just_pressed("jump"));
    /// ```
    pub fn add_action(&mut self, name: &str) -> ActionBuilder<'_> {
        let parts = [self.actions.declare(name)];
        ActionBuilder(Defaults::new(&mut self.actions, parts))
    }

    /// Declares an axis, made of the actions `{name}_negative` and `{name}_positive`.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key, PadButton};
    /// # let mut input = Input::new();
    /// input.add_axis("speed").bind(Key::S, Key::W).bind(PadButton::LeftTrigger, PadButton::RightTrigger);
    /// input.begin_frame(&[InputEvent::down(Key::S)]);
    /// assert_eq!(input.axis("speed"), -1.0);
    /// ```
    pub fn add_axis(&mut self, name: &str) -> AxisBuilder<'_> {
        let parts =
            ["negative", "positive"].map(|way| self.actions.declare(&format!("{name}_{way}")));
        add_once(&mut self.actions.axes, name, parts);
        AxisBuilder(Defaults::new(&mut self.actions, parts))
    }

    /// Declares a 2D axis, made of the actions `{name}_left`, `_right`, `_up` and `_down`.
    ///
    /// ```
    /// # use njin_core::vec2;
    /// # use njin_input::{Input, InputEvent, Key, Stick};
    /// # let mut input = Input::new();
    /// input.add_axis2("move").wasd().dpad().stick(Stick::Left);
    /// input.begin_frame(&[InputEvent::down(Key::W)]);
    /// assert_eq!(input.axis2("move"), vec2(0.0, -1.0));
    /// assert!(input.just_pressed("move_up"));
    /// ```
    pub fn add_axis2(&mut self, name: &str) -> Axis2Builder<'_> {
        let parts = ["left", "right", "up", "down"]
            .map(|way| self.actions.declare(&format!("{name}_{way}")));
        add_once(&mut self.actions.axes2, name, parts);
        Axis2Builder(Defaults::new(&mut self.actions, parts))
    }

    /// Gives the keyboard and mouse, and so the default keys, to this player instead of player 1.
    pub fn set_keyboard_player(&mut self, player: usize) {
        if self.actions.check_player(player) {
            self.actions.keyboard_player = player;
        }
    }
}

fn add_once<const N: usize>(axes: &mut Vec<Axis<N>>, name: &str, actions: [usize; N]) {
    if axes.iter().all(|axis| axis.name != name) {
        axes.push(Axis {
            name: name.into(),
            actions,
        });
    }
}

#[derive(Debug)]
struct Defaults<'a, const N: usize> {
    actions: &'a mut Actions,
    parts: [usize; N],
    player: Option<usize>,
}

impl<'a, const N: usize> Defaults<'a, N> {
    fn new(actions: &'a mut Actions, parts: [usize; N]) -> Self {
        Self {
            actions,
            parts,
            player: None,
        }
    }

    fn for_player(self, player: usize) -> Self {
        Self {
            player: Some(player),
            ..self
        }
    }

    fn bind(self, buttons: [Button; N]) -> Self {
        for (action, button) in self.parts.into_iter().zip(buttons) {
            self.actions.add_default(action, self.player, button);
        }
        self
    }
}

/// Gives an action its default buttons; see [`Input::add_action`].
#[derive(Debug)]
pub struct ActionBuilder<'a>(Defaults<'a, 1>);

impl ActionBuilder<'_> {
    /// Adds a button.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.add_action("fire").bind(Key::X).bind(MouseButton::Left);
    /// input.begin_frame(&[InputEvent::down(MouseButton::Left)]);
    /// assert!(input.is_down("fire"));
    /// ```
    pub fn bind(self, button: impl Into<Button>) -> Self {
        Self(self.0.bind([button.into()]))
    }

    /// Gives the bindings after this call to one player only, as when two share a keyboard.
    pub fn for_player(self, player: usize) -> Self {
        Self(self.0.for_player(player))
    }
}

/// Gives an axis its default buttons; see [`Input::add_axis`].
#[derive(Debug)]
pub struct AxisBuilder<'a>(Defaults<'a, 2>);

impl AxisBuilder<'_> {
    /// Adds a button for each way. Triggers and stick directions give fractions.
    pub fn bind(self, negative: impl Into<Button>, positive: impl Into<Button>) -> Self {
        Self(self.0.bind([negative.into(), positive.into()]))
    }

    /// Gives the bindings after this call to one player only, as when two share a keyboard.
    pub fn for_player(self, player: usize) -> Self {
        Self(self.0.for_player(player))
    }
}

/// Gives a 2D axis its default buttons; see [`Input::add_axis2`].
#[derive(Debug)]
pub struct Axis2Builder<'a>(Defaults<'a, 4>);

impl Axis2Builder<'_> {
    /// Adds a button for each way.
    pub fn bind<B: Into<Button>>(self, left: B, right: B, up: B, down: B) -> Self {
        Self(self.0.bind([left, right, up, down].map(Into::into)))
    }

    /// Adds the keys that are W, A, S and D on a US keyboard.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.add_axis2("move").wasd();
    /// input.begin_frame(&[InputEvent::down(Key::D)]);
    /// assert_eq!(input.axis2("move"), vec2(1.0, 0.0));
    /// ```
    pub fn wasd(self) -> Self {
        self.bind(Key::A, Key::D, Key::W, Key::S)
    }

    /// Adds the arrow keys.
    pub fn arrows(self) -> Self {
        self.bind(Key::Left, Key::Right, Key::Up, Key::Down)
    }

    /// Adds the directional pad.
    pub fn dpad(self) -> Self {
        use PadButton::{DpadDown, DpadLeft, DpadRight, DpadUp};
        self.bind(DpadLeft, DpadRight, DpadUp, DpadDown)
    }

    /// Adds a stick.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.add_axis2("aim").stick(Stick::Right);
    /// input.begin_frame(&[InputEvent::Pad(1, PadEvent::Stick(Stick::Right, vec2(0.0, 1.0)))]);
    /// assert_eq!(input.axis2("aim"), vec2(0.0, 1.0));
    /// ```
    pub fn stick(self, stick: Stick) -> Self {
        Self(self.0.bind(stick.directions().map(Into::into)))
    }

    /// Gives the bindings after this call to one player only, as when two share a keyboard.
    pub fn for_player(self, player: usize) -> Self {
        Self(self.0.for_player(player))
    }
}
