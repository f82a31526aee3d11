//! The output in a browser.
//!
//! Without shared memory, Rust runs only on the page's thread. A mix made there, as cpal makes it,
//! must choose between latency and a gap at every long frame. So the page only decodes, a second
//! ahead, and `web/mixer.js` applies pitch, gain and pauses on the browser's audio thread.

mod channel;
mod speaker;

use crate::{Voice, bus::Buses, decode::Frame, output::Output, spatial::Spatial, voices::Voices};
use channel::{Channel, Commands};
use send_wrapper::SendWrapper;
use speaker::{Speaker, Status};
use std::{collections::BTreeMap, time::Duration};

/// For this long after the first gesture, new voices wait for the speaker to start, so that the
/// sound which that gesture caused is heard whole.
const START_UP: Duration = Duration::from_secs(1);

pub(crate) fn default_output() -> impl Output {
    SendWrapper::new(Browser {
        speaker: Speaker::new(),
        start_up_left: START_UP,
        channels: BTreeMap::new(),
        commands: Commands::default(),
        scratch: Vec::new(),
    })
}

struct Browser {
    speaker: Speaker,
    start_up_left: Duration,
    channels: BTreeMap<Voice, Channel>,
    commands: Commands,
    scratch: Vec<Frame>,
}

impl Browser {
    fn sync(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, only_new: bool) {
        for state in voices.iter() {
            if let Some(channel) = self.channels.get_mut(&state.voice) {
                channel.settings = state.settings;
            } else if !only_new || state.played.is_zero() {
                let channel = Channel::start(state, &mut self.commands);
                self.channels.insert(state.voice, channel);
            }
        }
        // A voice that ran dry starts again at the next update, when the game's clock has counted
        // the long frame that caused it.
        while let Some((id, ran_dry)) = self.speaker.next_report() {
            self.channels.retain(|_, channel| {
                channel.has_ended |= channel.id == id;
                !(ran_dry && channel.id == id)
            });
        }
        let time = self.speaker.time();
        self.channels.retain(|&voice, channel| {
            if !channel.has_ended {
                channel.advance_to(time);
                channel.send_controls(buses, spatial, &mut self.commands);
                channel.send_frames(&mut self.commands, &mut self.scratch);
            }
            voices.get(voice).is_some() || !channel.has_ended
        });
    }

    fn stop(&mut self, voice: Option<Voice>) {
        self.channels.retain(|&other, channel| {
            let stays = voice.is_some_and(|voice| voice != other);
            if !stays {
                channel.stop(&mut self.commands);
            }
            stays
        });
    }
}

impl Output for SendWrapper<Browser> {
    fn update(&mut self, voices: &Voices, buses: &Buses, spatial: &Spatial, delta: Duration) {
        let browser = &mut **self;
        match browser.speaker.status() {
            Status::Closed => {}
            Status::Running => {
                browser.start_up_left = Duration::ZERO;
                browser.sync(voices, buses, spatial, false);
            }
            Status::Suspended if browser.start_up_left.is_zero() => browser.stop(None),
            Status::Suspended => {
                browser.start_up_left = browser.start_up_left.saturating_sub(delta);
                browser.sync(voices, buses, spatial, true);
            }
        }
        browser.speaker.send(&mut browser.commands);
    }

    fn stop(&mut self, voice: Option<Voice>) {
        Browser::stop(self, voice);
    }
}
