use crate::MAX_PLAYERS;

/// Which device plays as which player. Nobody's number changes when another pad comes or goes.
#[derive(Debug)]
pub(super) struct Seats<Device> {
    /// The last device in each seat, and whether it is still there.
    seats: [Option<(Device, bool)>; MAX_PLAYERS],
}

impl<Device: Copy + PartialEq> Seats<Device> {
    pub(super) fn new() -> Self {
        Self {
            seats: [None; MAX_PLAYERS],
        }
    }

    /// Gives the device the number that it last had if nobody took that, or else the lowest free one.
    pub(super) fn connect(&mut self, device: Device) -> Option<usize> {
        let own = self
            .seats
            .iter()
            .position(|seat| seat.is_some_and(|(last, _)| last == device));
        let index = own.or_else(|| {
            self.seats
                .iter()
                .position(|seat| !matches!(seat, Some((_, true))))
        })?;
        self.seats[index] = Some((device, true));
        Some(index + 1)
    }

    pub(super) fn disconnect(&mut self, device: Device) -> Option<usize> {
        let player = self.player(device)?;
        self.seats[player - 1] = Some((device, false));
        Some(player)
    }

    pub(super) fn player(&self, device: Device) -> Option<usize> {
        Some(
            self.seats
                .iter()
                .position(|seat| *seat == Some((device, true)))?
                + 1,
        )
    }

    pub(super) fn device(&self, player: usize) -> Option<Device> {
        let (device, connected) = (*self.seats.get(player.checked_sub(1)?)?)?;
        connected.then_some(device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_that_comes_back_is_the_same_player_and_a_new_one_fills_the_gap() {
        let mut seats = Seats::new();
        assert_eq!(
            ['a', 'b', 'c'].map(|pad| seats.connect(pad)),
            [1, 2, 3].map(Some)
        );
        assert_eq!(
            ['a', 'b'].map(|pad| seats.disconnect(pad)),
            [1, 2].map(Some)
        );
        assert_eq!(
            (seats.player('c'), seats.player('a'), seats.device(1)),
            (Some(3), None, None)
        );
        assert_eq!(
            ['b', 'd', 'a'].map(|pad| seats.connect(pad)),
            [2, 1, 4].map(Some)
        );
        assert_eq!(seats.device(1), Some('d'));
    }

    #[test]
    fn a_ninth_pad_is_no_player() {
        let mut seats = Seats::new();
        assert_eq!((0..9).filter_map(|pad| seats.connect(pad)).count(), 8);
        assert_eq!(
            (seats.disconnect(8), seats.device(0), seats.device(9)),
            (None, None, None)
        );
    }
}
