use crate::pad::is_player;
use crate::{Bindings, Button, MAX_PLAYERS};
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, PoisonError};

/// Names built at run time must not flood the log.
const MAX_WARNINGS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) name: String,
    /// Each button, with its player unless it is for all players.
    defaults: Vec<(Option<usize>, Button)>,
    /// How far `set_action` has pushed it.
    pub(crate) pushed: f32,
    /// Whether it was claimed by name in this frame.
    pub(crate) claimed: bool,
}

/// An axis is made of one action for each direction, so that all rebinding is that of buttons.
#[derive(Clone, Debug)]
pub(crate) struct Axis<const DIRECTIONS: usize> {
    pub(crate) name: String,
    pub(crate) actions: [usize; DIRECTIONS],
}

/// What the game declared, and what the players changed.
#[derive(Clone, Debug)]
pub(crate) struct Actions {
    pub(crate) list: Vec<Action>,
    pub(crate) axes: Vec<Axis<2>>,
    pub(crate) axes2: Vec<Axis<4>>,
    /// Bindings that the game set as defaults. They override the declared ones, and `changes` overrides them.
    presets: Bindings,
    pub(crate) changes: Bindings,
    /// Whether rebinding goes to the presets.
    pub(crate) editing_defaults: bool,
    pub(crate) keyboard_player: usize,
    /// Hashes of the warnings given. Behind a lock because reading input takes `&self`.
    warned: Arc<Mutex<HashSet<u64>>>,
}

impl Default for Actions {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            axes: Vec::new(),
            axes2: Vec::new(),
            presets: Bindings::default(),
            changes: Bindings::default(),
            editing_defaults: false,
            keyboard_player: 1,
            warned: Arc::default(),
        }
    }
}

/// The items of `list` if there is one, even an empty one, or else those of `fallback`.
fn or_else<T>(
    list: Option<impl Iterator<Item = T>>,
    fallback: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let fallback = list.is_none().then_some(fallback);
    (list.into_iter().flatten()).chain(fallback.into_iter().flatten())
}

impl Actions {
    pub(crate) fn declare(&mut self, name: &str) -> usize {
        let known = self.list.iter().position(|action| action.name == name);
        known.unwrap_or_else(|| {
            self.list.push(Action {
                name: name.into(),
                defaults: Vec::new(),
                pushed: 0.0,
                claimed: false,
            });
            self.list.len() - 1
        })
    }

    /// Takes another input's actions and bindings, and keeps what `set_action` has pushed.
    pub(crate) fn adopt(&mut self, other: &Self) {
        let old = std::mem::replace(self, other.clone());
        for (action, old) in self.list.iter_mut().zip(old.list) {
            action.pushed = old.pushed;
        }
    }

    pub(crate) fn add_default(&mut self, action: usize, player: Option<usize>, button: Button) {
        let valid = player.is_none_or(|player| self.check_player(player));
        let defaults = &mut self.list[action].defaults;
        if valid && !defaults.contains(&(player, button)) {
            defaults.push((player, button));
        }
    }

    /// The player's buttons for an action: keys and mouse buttons, then pad buttons.
    pub(crate) fn bound(&self, player: usize, action: usize) -> impl Iterator<Item = Button> {
        let name = &self.list[action].name;
        let on_device = |on_pad| {
            let changed = self.changes.get(player, name, on_pad);
            or_else(changed, self.defaults(player, action, on_pad))
        };
        on_device(false).chain(on_device(true))
    }

    /// The bindings that rebinding changes.
    pub(crate) fn edited(&mut self) -> &mut Bindings {
        if self.editing_defaults {
            &mut self.presets
        } else {
            &mut self.changes
        }
    }

    /// Gives the player those of `buttons` that are on one device, and stores them only if they differ from the defaults.
    pub(crate) fn rebind(
        &mut self,
        player: usize,
        action: usize,
        on_pad: bool,
        buttons: &[Button],
    ) {
        let wanted = buttons
            .iter()
            .copied()
            .filter(|button| button.on_pad().is_some() == on_pad);
        let name = &self.list[action].name;
        if self.editing_defaults {
            let differs = wanted.ne(self.declared(player, action, on_pad));
            self.presets
                .set(player, name, on_pad, differs.then_some(buttons));
        } else {
            let differs = wanted.ne(self.defaults(player, action, on_pad));
            self.changes
                .set(player, name, on_pad, differs.then_some(buttons));
        }
    }

    fn defaults(&self, player: usize, action: usize, on_pad: bool) -> impl Iterator<Item = Button> {
        let name = &self.list[action].name;
        let preset = self.presets.get(player, name, on_pad);
        or_else(preset, self.declared(player, action, on_pad))
    }

    fn declared(&self, player: usize, action: usize, on_pad: bool) -> impl Iterator<Item = Button> {
        let has_device = on_pad || player == self.keyboard_player;
        let applies = move |&&(owner, button): &&(Option<usize>, Button)| {
            button.on_pad().is_some() == on_pad && owner.map_or(has_device, |owner| owner == player)
        };
        self.list[action]
            .defaults
            .iter()
            .filter(applies)
            .map(|&(_, button)| button)
    }

    pub(crate) fn action(&self, name: &str) -> Option<usize> {
        self.find("action", name, self.list.iter().map(|action| &*action.name))
    }

    pub(crate) fn axis(&self, name: &str) -> Option<[usize; 2]> {
        let index = self.find("axis", name, self.axes.iter().map(|axis| &*axis.name))?;
        Some(self.axes[index].actions)
    }

    pub(crate) fn axis2(&self, name: &str) -> Option<[usize; 4]> {
        let index = self.find("2D axis", name, self.axes2.iter().map(|axis| &*axis.name))?;
        Some(self.axes2[index].actions)
    }

    /// Whether there can be such a player. Warns once if not.
    pub(crate) fn check_player(&self, player: usize) -> bool {
        if !is_player(player) && self.should_warn(player) {
            tracing::warn!("there is no player {player}: players count from 1 to {MAX_PLAYERS}");
        }
        is_player(player)
    }

    fn find<'a>(
        &self,
        kind: &str,
        name: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<usize> {
        let index = names.clone().position(|other| other == name);
        if index.is_none() && self.should_warn((kind, name)) {
            let names: Vec<_> = names.collect();
            tracing::warn!("unknown {kind} {name:?}; the known ones are {names:?}");
        }
        index
    }

    /// True the first time for each subject. Only its hash is kept, so a repeat allocates nothing.
    fn should_warn(&self, subject: impl Hash) -> bool {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = warned.hasher().hash_one(subject);
        warned.len() < MAX_WARNINGS && !warned.contains(&hash) && warned.insert(hash)
    }
}
