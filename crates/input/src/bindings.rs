use crate::{Button, Key, MAX_PLAYERS, MouseButton, PadButton};
use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// The players' changes to a game's default bindings, ready to be saved.
///
/// ```toml
/// [player1.keys]
/// jump = ["J", "MouseRight"]
///
/// [player2.pad]
/// jump = ["East"]
/// ```
///
/// A list replaces the defaults for that player, action and device. Lists for actions that the game
/// has not declared are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Player, Lists>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    keys: BTreeMap<String, Vec<KeyOrMouse>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pad: BTreeMap<String, Vec<PadButton>>,
}

impl Bindings {
    /// Whether every binding is the game's default.
    pub fn is_empty(&self) -> bool {
        self.0.values().all(|lists| *lists == Lists::default())
    }

    /// The player's list for an action, for the pad or for the keyboard and mouse.
    pub(crate) fn get(
        &self,
        player: usize,
        action: &str,
        on_pad: bool,
    ) -> Option<impl Iterator<Item = Button> + use<'_>> {
        let lists = self.0.get(&Player(player))?;
        let (keys, pad): (&[KeyOrMouse], &[PadButton]) = match on_pad {
            true => (&[], lists.pad.get(action)?),
            false => (lists.keys.get(action)?, &[]),
        };
        let pad = pad.iter().map(|&button| button.into());
        Some(keys.iter().map(|key| key.0).chain(pad))
    }

    /// Replaces the list for one device with those of `buttons` that are on it. `None` restores the
    /// defaults.
    pub(crate) fn set(
        &mut self,
        player: usize,
        action: &str,
        on_pad: bool,
        buttons: Option<&[Button]>,
    ) {
        let lists = self.0.entry(Player(player)).or_default();
        match (buttons, on_pad) {
            (None, true) => _ = lists.pad.remove(action),
            (None, false) => _ = lists.keys.remove(action),
            (Some(buttons), true) => {
                let buttons = buttons.iter().filter_map(|button| button.on_pad());
                lists.pad.insert(action.into(), buttons.collect());
            }
            (Some(buttons), false) => {
                let keys = buttons.iter().filter(|button| button.on_pad().is_none());
                lists
                    .keys
                    .insert(action.into(), keys.copied().map(KeyOrMouse).collect());
            }
        }
        self.0.retain(|_, lists| *lists != Lists::default());
    }

    pub(crate) fn reset(&mut self, player: usize) {
        self.0.remove(&Player(player));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Player(usize);

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("player{}", self.0))
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let number = (1..=MAX_PLAYERS).find(|number| name == format!("player{number}"));
        number.map(Self).ok_or_else(|| {
            D::Error::custom(format!(
                "unknown player `{name}`, expected `player1` to `player{MAX_PLAYERS}`"
            ))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct KeyOrMouse(Button);

impl Serialize for KeyOrMouse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for KeyOrMouse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let Some(button) = name.strip_prefix("Mouse") else {
            return Key::deserialize(name.into_deserializer()).map(|key| Self(key.into()));
        };
        let button = match button {
            "Left" => MouseButton::Left,
            "Right" => MouseButton::Right,
            "Middle" => MouseButton::Middle,
            "Back" => MouseButton::Back,
            "Forward" => MouseButton::Forward,
            number => MouseButton::Other(number.parse().map_err(|_| {
                D::Error::custom(format!(
                    "unknown mouse button `{name}`, expected `MouseLeft`, `MouseRight`, \
                     `MouseMiddle`, `MouseBack`, `MouseForward` or a number, as in `Mouse10`"
                ))
            })?),
        };
        Ok(Self(button.into()))
    }
}
