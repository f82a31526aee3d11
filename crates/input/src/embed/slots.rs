use crate::MAX_PLAYERS;

/// Which device plays as which player. Nobody's number changes when another pad comes or goes.
#[derive(Debug)]
pub(super) struct PlayerSlots<Device> {
    /// The last device in each slot, and whether it is still connected.
    slots: [Option<(Device, bool)>; MAX_PLAYERS],
}

impl<Device: Copy + PartialEq> PlayerSlots<Device> {
    pub(super) fn new() -> Self {
        Self {
            slots: [None; MAX_PLAYERS],
        }
    }

    /// Gives the device the number that it last had if nobody took that, or else the lowest free one.
    pub(super) fn connect(&mut self, device: Device) -> Option<usize> {
        let own = self
            .slots
            .iter()
            .position(|slot| slot.is_some_and(|(last, _)| last == device));
        let index = own.or_else(|| {
            self.slots
                .iter()
                .position(|slot| !matches!(slot, Some((_, true))))
        })?;
        self.slots[index] = Some((device, true));
        Some(index + 1)
    }

    pub(super) fn disconnect(&mut self, device: Device) -> Option<usize> {
        let player = self.player(device)?;
        self.slots[player - 1] = Some((device, false));
        Some(player)
    }

    pub(super) fn player(&self, device: Device) -> Option<usize> {
        let connected = Some((device, true));
        Some(self.slots.iter().position(|slot| *slot == connected)? + 1)
    }

    pub(super) fn device(&self, player: usize) -> Option<Device> {
        let (device, connected) = (*self.slots.get(player.checked_sub(1)?)?)?;
        connected.then_some(device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_that_comes_back_is_the_same_player_and_a_new_one_fills_the_gap() {
        let mut slots = PlayerSlots::new();
        assert_eq!(
            ['a', 'b', 'c'].map(|pad| slots.connect(pad)),
            [1, 2, 3].map(Some)
        );
        assert_eq!(
            ['a', 'b'].map(|pad| slots.disconnect(pad)),
            [1, 2].map(Some)
        );
        assert_eq!(
            (slots.player('c'), slots.player('a'), slots.device(1)),
            (Some(3), None, None)
        );
        assert_eq!(
            ['b', 'd', 'a'].map(|pad| slots.connect(pad)),
            [2, 1, 4].map(Some)
        );
        assert_eq!(slots.device(1), Some('d'));
    }

    #[test]
    fn a_ninth_pad_is_no_player() {
        let mut slots = PlayerSlots::new();
        assert_eq!((0..9).filter_map(|pad| slots.connect(pad)).count(), 8);
        assert_eq!(
            (slots.disconnect(8), slots.device(0), slots.device(9)),
            (None, None, None)
        );
    }
}
