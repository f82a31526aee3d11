use crate::tick;
use njin_input::{Button, Input, InputEvent, Key, MouseButton};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const BUTTONS: &[Button] = &[
    Button::Key(Key::A),
    Button::Key(Key::Space),
    Button::Mouse(MouseButton::Left),
];

#[derive(Clone, Debug)]
struct Frame {
    events: Vec<InputEvent>,
    ticks: usize,
    paused: bool,
}

fn frames() -> impl Strategy<Value = Vec<Frame>> {
    let event = prop_oneof![
        5 => select(BUTTONS).prop_map(InputEvent::ButtonDown),
        5 => select(BUTTONS).prop_map(InputEvent::ButtonUp),
        1 => Just(InputEvent::FocusLost),
    ];
    let frame = (vec(event, 0..6), 0..4_usize, prop::bool::weighted(0.1));
    vec(
        frame.prop_map(|(events, ticks, paused)| Frame {
            events,
            ticks,
            paused,
        }),
        1..40,
    )
}

/// A button's level before a span of time, then after each event in it.
struct Trace(Vec<bool>);

impl Trace {
    fn level(&self) -> bool {
        self.0[self.0.len() - 1]
    }

    fn record(&mut self, button: Button, events: &[InputEvent]) {
        for event in events {
            let raises = *event == InputEvent::down(button);
            let lowers = *event == InputEvent::up(button) || *event == InputEvent::FocusLost;
            self.0.push(raises || (self.level() && !lowers));
        }
    }

    /// Ends the span, with what `state` should report for it.
    fn take(&mut self) -> [bool; 3] {
        let has = |edge: [bool; 2]| self.0.windows(2).any(|pair| pair == edge);
        let expected = [self.level(), has([false, true]), has([true, false])];
        self.0 = vec![self.level()];
        expected
    }
}

fn state(input: &Input, button: Button) -> [bool; 3] {
    [
        input.is_down(button),
        input.just_pressed(button),
        input.just_released(button),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_frame_reports_exactly_its_own_edges_whatever_its_ticks_do(
        frames in frames(),
        button in select(BUTTONS),
    ) {
        let mut input = Input::new();
        let mut trace = Trace(vec![false]);
        for frame in frames {
            input.begin_frame(&frame.events);
            trace.record(button, &frame.events);
            if frame.paused {
                input.discard_tick_edges();
            }
            (0..frame.ticks).for_each(|_| tick(&mut input, |_| ()));
            prop_assert_eq!(state(&input, button), trace.take());
            let listed = input.just_pressed_buttons().filter(|&other| other == button).count();
            prop_assert_eq!(listed, usize::from(input.just_pressed(button)));
        }
    }

    #[test]
    fn a_tick_reports_exactly_the_edges_since_the_previous_tick_or_pause(
        frames in frames(),
        button in select(BUTTONS),
    ) {
        let mut input = Input::new();
        let mut trace = Trace(vec![false]);
        for frame in frames {
            input.begin_frame(&frame.events);
            trace.record(button, &frame.events);
            if frame.paused {
                input.discard_tick_edges();
                trace.take();
            }
            for _ in 0..frame.ticks {
                prop_assert_eq!(tick(&mut input, |input| state(input, button)), trace.take());
            }
        }
    }
}
