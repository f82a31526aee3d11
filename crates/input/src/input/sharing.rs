use super::Input;
use crate::changes::Source;
use crate::shared::{Push, SharedInput, buttons};
use crate::{Button, InputEvent, MAX_PLAYERS, PadEvent, Rumble};

/// For how many frames a rumble is not felt again in a frame that runs again.
const RUMBLE_MEMORY: u32 = 20;

/// What an input has besides while it shows the players of an online game.
#[derive(Clone, Debug)]
pub(super) struct Sharing {
    /// This machine's own devices.
    local: Input,
    local_player: Option<usize>,
    /// The recent rumbles, with their ages in frames.
    felt: Vec<(Rumble, u32)>,
    /// What the last sample had down.
    sampled: Vec<Source>,
    players: Vec<SharedInput>,
    is_repeat: bool,
}

impl Sharing {
    pub(super) fn rumble(&mut self, player: usize, rumble: Rumble) {
        let was_felt = self.is_repeat && self.felt.iter().any(|&(felt, _)| felt == rumble);
        if self.local_player == Some(player) && !was_felt {
            self.felt.push((rumble, 0));
            // Every pad here works this player.
            for pad in self.local.pads.iter_mut().filter(|pad| pad.connected) {
                pad.rumble = Some(rumble.within_limits());
            }
        }
    }
}

/// In an online game, every machine sees the same input: the buttons, sticks and actions of each
/// player, and no cursor, wheel, text or touches.
impl Input {
    /// This machine's own devices. Offline, that is all the input.
    ///
    /// Online, the other machines do not see it, so the game's rules must not depend on it. A frame
    /// that [runs again](Self::is_repeat) has no edges here.
    pub fn local(&self) -> &Self {
        self.sharing.as_ref().map_or(self, |it| &it.local)
    }

    /// [`local`](Self::local), for claims. After `claim_keyboard` or `claim_all` here, the next frame
    /// sends none of those buttons, as suits a chat box.
    pub fn local_mut(&mut self) -> &mut Self {
        if self.sharing.is_none() {
            return self;
        }
        let local = &mut self.sharing.as_mut().expect("it was checked").local;
        if local.actions.list.len() != self.actions.list.len() {
            local.actions.adopt(&self.actions);
        }
        local
    }

    /// Whether this frame has run before, with a wrong guess at another player's input.
    pub fn is_repeat(&self) -> bool {
        self.sharing.as_ref().is_some_and(|it| it.is_repeat)
    }

    /// For the loop: from now on, frames show only what [`set_shared`](Self::set_shared) is given.
    /// Restore an idle copy next, since what is held stays so.
    pub fn start_sharing(&mut self, local_player: Option<usize>) {
        self.stop_sharing();
        self.cancel_rebinding();
        // Whatever has set these is about to start afresh, and would not release them.
        self.actions.list.iter_mut().for_each(|it| it.pushed = 0.0);
        self.held.retain(|held| held.source.action().is_none());
        self.sharing = Some(Box::new(Sharing {
            local: self.clone(),
            local_player,
            felt: Vec::new(),
            sampled: Vec::new(),
            players: Vec::new(),
            is_repeat: false,
        }));
    }

    /// For the loop: goes back to this machine's devices.
    pub fn stop_sharing(&mut self) {
        if let Some(mut sharing) = self.sharing.take() {
            sharing.local.actions.adopt(&self.actions);
            *self = sharing.local;
        }
    }

    /// For the loop: gives the devices their next events, and returns what they do as one player.
    /// A tap between two samples is down in one of them.
    ///
    /// ```
    /// # use njin_input::{Input, InputEvent, Key, SharedInput};
    /// let mut input = Input::new();
    /// input.add_action("jump").bind(Key::Space);
    /// input.start_sharing(Some(2));
    /// let own = input.sample(&[InputEvent::down(Key::Space)]);
    /// input.set_shared([SharedInput::default(), own], false);
    /// input.begin_frame(&[]);
    /// assert!(input.player(2).just_pressed("jump") && !input.player(1).is_down("jump"));
    /// ```
    pub fn sample(&mut self, events: &[InputEvent]) -> SharedInput {
        let Some(Sharing {
            local,
            sampled,
            felt,
            ..
        }) = self.sharing.as_deref_mut()
        else {
            return SharedInput::default();
        };
        local.actions.adopt(&self.actions);
        local.next_dead_zone = (local.dead_zone != self.dead_zone).then_some(self.dead_zone);
        felt.iter_mut().for_each(|(_, age)| *age += 1);
        felt.retain(|&(_, age)| age < RUMBLE_MEMORY);
        let (claims_keys, claims_all) = (local.claimed_keyboard, local.claimed_all);
        local.begin_frame(events);
        // A tick's view also has the edges that `set_action` made during the last frame.
        local.begin_tick();
        let (before, mut pushes) = (std::mem::take(sampled), Vec::new());
        for source in local.sources() {
            let has_edge = |down| {
                (local.tick.edges.iter()).any(|edge| edge.source == source && edge.down == down)
            };
            let held = local.held.iter().find(|held| held.source == source);
            let is_key = matches!(source.button(), Some(Button::Key(_)));
            if claims_all || claims_keys && is_key || held.is_some_and(|it| it.press_claimed) {
                continue;
            }
            let is_held = held.is_some();
            let is_down = match before.contains(&source) {
                true => is_held && !has_edge(false),
                false => is_held || has_edge(true),
            };
            let travel = local.travel(source);
            if is_down || travel > 0.0 {
                sampled.extend(is_down.then_some(source));
                let value = if travel > 0.0 { travel } else { 1.0 };
                let actions = local.actions_of(source).into_iter();
                pushes.extend(
                    actions.filter_map(|it| Push::new(source.button(), it, value, is_down)),
                );
            }
        }
        local.tick.clear();
        local.end_tick();
        SharedInput::new(pushes)
    }

    /// For the loop: sets the input of players 1, 2 and so on, for the next frame.
    pub fn set_shared(&mut self, players: impl IntoIterator<Item = SharedInput>, is_repeat: bool) {
        if let Some(sharing) = &mut self.sharing {
            sharing.players.clear();
            (sharing.players).extend(players.into_iter().take(MAX_PLAYERS));
            // The view of a tick is empty.
            (sharing.is_repeat, sharing.local.in_tick) = (is_repeat, is_repeat);
        }
    }

    /// Each player counts as having a pad, so a game that counts pads finds them all.
    pub(super) fn apply_shared(&mut self) {
        let Some(sharing) = self.sharing.take() else {
            return;
        };
        for (player, input) in (1..).zip(&sharing.players) {
            self.apply_pad(player, PadEvent::Connected);
            self.pads[player - 1].center_axes();
            let known = self.actions.list.len();
            let pushes = (input.pushes()).filter(|it| it.action().is_none_or(|it| it < known));
            for push in pushes.clone() {
                if let Some(Button::Pad(button)) = push.button() {
                    self.pads[player - 1].set_travel(button, push.value());
                }
                push.sources(player).for_each(|source| self.press(source));
            }
            let is_down =
                |held| (pushes.clone().flat_map(|it| it.sources(player))).any(|it| it == held);
            self.release_where(|held| held.pad() == Some(player) && !is_down(held));
        }
        self.sharing = Some(sharing);
    }

    /// All that a player here could be pushing, in a fixed order.
    fn sources(&self) -> Vec<Source> {
        let has_pad = |player: &usize| self.pads[player - 1].connected;
        let pads = (1..=MAX_PLAYERS).filter(has_pad).map(Some);
        let of_device = |pad: Option<usize>| {
            let buttons = buttons().filter(move |it| it.on_pad().is_some() == pad.is_some());
            buttons.map(move |button| Source::Button(button, pad))
        };
        let set = (0..self.actions.list.len()).map(Source::Action);
        set.chain(pads.chain([None]).flat_map(of_device)).collect()
    }

    /// The actions that a source works for any player here, or else a lone `None`.
    fn actions_of(&self, source: Source) -> Vec<Option<usize>> {
        let is_bound =
            |&action: &usize| (1..=MAX_PLAYERS).any(|player| self.works(source, player, action));
        let actions: Vec<_> = (0..self.actions.list.len())
            .filter(is_bound)
            .map(Some)
            .collect();
        if actions.is_empty() {
            vec![None]
        } else {
            actions
        }
    }

    /// What a player pushes for an action, if the input is shared.
    pub(super) fn shared_pushes(
        &self,
        player: usize,
        action: usize,
    ) -> Option<impl Iterator<Item = Push>> {
        let input = self.sharing.as_ref()?.players.get(player - 1);
        let pushes = input.into_iter().flat_map(SharedInput::pushes);
        Some(pushes.filter(move |push| push.action() == Some(action)))
    }
}
