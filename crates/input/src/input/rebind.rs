use super::Input;
use crate::{Bindings, Button, Key};

/// Changing and saving the players' bindings. An axis is rebound through its actions.
impl Input {
    /// The name of every action, in the order declared.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.actions.list.iter().map(|action| &*action.name)
    }

    /// A player's buttons for an action: keys and mouse buttons, then pad buttons.
    pub fn bindings(&self, player: usize, action: &str) -> impl Iterator<Item = Button> + use<'_> {
        let found = self.find(player, action).into_iter();
        found.flat_map(|(player, action)| self.actions.bound(player, action))
    }

    /// Replaces all of a player's buttons for an action. In `Startup` it sets their default, and
    /// what the player has chosen still wins.
    pub fn set_bindings(
        &mut self,
        player: usize,
        action: &str,
        buttons: impl IntoIterator<Item = impl Into<Button>>,
    ) {
        if let Some((player, action)) = self.find(player, action) {
            let buttons: Vec<_> = buttons.into_iter().map(Into::into).collect();
            for on_pad in [false, true] {
                self.actions.rebind(player, action, on_pad, &buttons);
            }
        }
    }

    /// Gives a player the game's default bindings again. In `Startup` it undoes only what
    /// `Startup` set.
    pub fn reset_bindings(&mut self, player: usize) {
        if self.actions.check_player(player) {
            self.actions.edited().reset(player);
        }
    }

    /// Binds the action to the next button that goes down: "press a key".
    ///
    /// A key or mouse button replaces the player's keys and mouse buttons for the action, and a
    /// button on the player's pad replaces their pad buttons. Escape cancels. Either way the press
    /// is [claimed](Self::claim), so it fires nothing. Other actions keep that button if they have it.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key};
    /// # let mut input = Input::new();
    /// input.add_action("jump").bind(Key::Space);
    /// input.start_rebinding(1, "jump");
    /// input.begin_frame(&[InputEvent::down(Key::J)]);
    /// assert_eq!(input.just_rebound(), Some(Key::J.into()));
    /// assert!(!input.is_down("jump"));
    /// ```
    pub fn start_rebinding(&mut self, player: usize, action: &str) {
        // Online, the next press may be another player's.
        self.rebinding = self.find(player, action).filter(|_| self.sharing.is_none());
    }

    /// Stops waiting for a press, and changes nothing.
    pub fn cancel_rebinding(&mut self) {
        self.rebinding = None;
    }

    /// The player and the action that wait for a press.
    pub fn rebinding(&self) -> Option<(usize, &str)> {
        self.rebinding
            .map(|(player, action)| (player, &*self.actions.list[action].name))
    }

    /// The button that a rebinding took in this frame.
    pub fn just_rebound(&self) -> Option<Button> {
        self.rebound
    }

    /// What the players have changed.
    pub fn saved_bindings(&self) -> &Bindings {
        &self.actions.changes
    }

    /// Replaces what the players have changed. The actions may be declared before or after.
    /// In `Startup` they are loaded as defaults.
    pub fn load_bindings(&mut self, bindings: Bindings) {
        *self.actions.edited() = bindings;
    }

    /// While this is on, setting, resetting and loading bindings change the game's defaults instead of
    /// the players' own choices. Defaults are not saved, and a player's choice overrides them. Use it
    /// to apply a control scheme. The engine turns it on during `Startup`.
    ///
    /// ```
    /// # use {njin_core::*, njin_input::*};
    /// # let mut input = Input::new();
    /// input.add_action("jump").bind(Key::Space);
    /// input.set_editing_defaults(true);
    /// input.set_bindings(1, "jump", [Key::W]);
    /// input.set_editing_defaults(false);
    ///
    /// input.reset_bindings(1);
    /// assert!(input.bindings(1, "jump").eq([Key::W.into()]));
    /// assert!(input.saved_bindings().is_empty());
    /// ```
    pub fn set_editing_defaults(&mut self, editing: bool) {
        self.actions.editing_defaults = editing;
    }

    /// Gives the press to a waiting rebinding, and returns whether that consumed it.
    pub(super) fn try_rebind(&mut self, button: Button, pad: Option<usize>) -> bool {
        let is_own = |&mut (player, _): &mut (usize, usize)| pad.is_none_or(|pad| pad == player);
        let Some((player, action)) = self.rebinding.take_if(is_own) else {
            return false;
        };
        if button != Key::Escape.into() {
            self.actions
                .rebind(player, action, pad.is_some(), &[button]);
            self.rebound = Some(button);
        }
        true
    }

    fn find(&self, player: usize, action: &str) -> Option<(usize, usize)> {
        self.actions
            .check_player(player)
            .then_some(player)
            .zip(self.actions.action(action))
    }
}
