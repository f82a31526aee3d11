//! The ggrs session, and doing what it asks: save, go back, run a frame.

mod held;
mod screen;

use crate::packet::{decode, encode};
use crate::{Ending, Match, NetEvent, checks::Checks, lobby::Roster, transport::Peer};
use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SpectatorSession};
use held::Held;
use njin_app::{Context, DrivenGame, FrameInput, Snapshot};
use njin_audio::AudioSnapshot;
use njin_core::Result;
use njin_input::SharedInput;
use screen::Screen;
use std::{cell::RefCell, rc::Rc, time::Duration};

/// How many frames a game runs on guesses before it waits.
const MAX_GUESSES: usize = 16;
/// Makes ggrs keep 128 frames of a spectator's input. With fewer, it cannot decode what follows a
/// run of lost acknowledgements.
const SPECTATOR_WINDOW: usize = 64;
/// ggrs can panic as it rolls back to where a player left, so it never learns of that.
const NEVER: Duration = Duration::from_secs(1 << 24);

struct Types;

impl ggrs::Config for Types {
    type Input = SharedInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = (Snapshot, AudioSnapshot);
    type Address = Peer;
}

/// Stands in for ggrs's socket.
#[derive(Clone, Default)]
struct Mailbox(Rc<RefCell<Letters>>);

#[derive(Default)]
struct Letters {
    received: Vec<(Peer, ggrs::Message)>,
    sent: Vec<(Peer, Vec<u8>)>,
}

impl ggrs::NonBlockingSocket<Peer> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, to: &Peer) {
        self.0.borrow_mut().sent.push((*to, encode(message)));
    }

    fn receive_all_messages(&mut self) -> Vec<(Peer, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().received)
    }
}

enum Session {
    /// With the handle of this machine's player.
    Player(Box<P2PSession<Types>>, usize),
    Spectator(Box<SpectatorSession<Types>>),
}

pub(crate) struct Rollback {
    session: Session,
    mailbox: Mailbox,
    screen: Screen,
    /// From the first frame on.
    held: Option<Held>,
    /// The frame that runs next, and the first that has never run.
    next: u32,
    newest: u32,
    pub(crate) repeated: u64,
}

pub(crate) struct Requests(Vec<GgrsRequest<Types>>);

impl Rollback {
    pub(crate) fn new(roster: &Roster, settings: &Match, tick: Duration) -> Result<Self> {
        let mailbox = Mailbox::default();
        let mut builder = SessionBuilder::new()
            .with_num_players(roster.players.len())?
            .with_fps(tick.as_secs_f32().recip().round() as usize)?
            .with_input_delay(settings.input_delay)
            .with_max_prediction_window(MAX_GUESSES)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        let session = if let Some(own) = roster.player(None) {
            let players = roster.players.iter();
            let players = players.map(|it| it.map_or(PlayerType::Local, PlayerType::Remote));
            let spectators = roster.spectators.iter().flatten().filter(|_| own == 1);
            let all = players.chain(spectators.copied().map(PlayerType::Spectator));
            for (handle, kind) in all.enumerate() {
                builder = builder.add_player(kind, handle)?;
            }
            Session::Player(builder.start_p2p_session(mailbox.clone())?.into(), own - 1)
        } else {
            let (host, builder) = (
                roster.partners()[0],
                builder.with_max_prediction_window(SPECTATOR_WINDOW),
            );
            Session::Spectator(
                builder
                    .start_spectator_session(host, mailbox.clone())
                    .into(),
            )
        };
        Ok(Self {
            screen: Screen::new(roster.player(None).is_none(), roster.players.len()),
            session,
            mailbox,
            held: None,
            next: 0,
            newest: 0,
            repeated: 0,
        })
    }

    /// Returns whether the message is sound.
    pub(crate) fn receive(&mut self, from: Peer, bytes: &[u8], is_player: bool) -> bool {
        let passes = self.screen.passes(bytes, self.newest, is_player);
        let letter = passes.then(|| decode(bytes)).flatten().map(|it| (from, it));
        let is_sound = letter.is_some();
        self.mailbox.0.borrow_mut().received.extend(letter);
        is_sound
    }

    pub(crate) fn take_sent(&mut self) -> Vec<(Peer, Vec<u8>)> {
        let sent = std::mem::take(&mut self.mailbox.0.borrow_mut().sent);
        sent.iter()
            .for_each(|(_, bytes)| self.screen.note_sent(bytes));
        sent
    }

    /// Returns whether ggrs has made contact with all its partners.
    pub(crate) fn poll(&mut self) -> bool {
        let state = match &mut self.session {
            Session::Player(session, _) => {
                session.poll_remote_clients();
                session.current_state()
            }
            Session::Spectator(session) => {
                session.poll_remote_clients();
                session.current_state()
            }
        };
        state == ggrs::SessionState::Running
    }

    pub(crate) fn drop_spectator(&mut self, peer: Peer) {
        if let Session::Player(session, _) = &mut self.session {
            for handle in session.handles_by_address(peer) {
                _ = session.disconnect_player(handle);
            }
        }
    }

    /// How fast frames are to run, as a share of the tick rate, so that the machines stay level.
    pub(crate) fn speed(&self) -> f32 {
        match &self.session {
            Session::Player(session, _) => 1.0 - 0.02 * session.frames_ahead().clamp(0, 8) as f32,
            // A few frames in hand smooth over late packets.
            Session::Spectator(session) => match session.frames_behind_host() {
                0..4 => 0.9,
                4..12 => 1.0,
                _ => 2.0,
            },
        }
    }

    pub(crate) fn ping(&self) -> Option<Duration> {
        let millis = match &self.session {
            Session::Player(session, _) => (session.remote_player_handles().into_iter())
                .filter_map(|handle| Some(session.network_stats(handle).ok()?.ping))
                .max()?,
            Session::Spectator(session) => session.network_stats().ok()?.ping,
        };
        Some(Duration::from_millis(millis as u64))
    }

    pub(crate) fn advance(&mut self, own: SharedInput) -> Result<Requests, Ending> {
        let requests = match &mut self.session {
            Session::Player(session, handle) => {
                (session.add_local_input(*handle, own)).and_then(|()| session.advance_frame())
            }
            Session::Spectator(session) => session.advance_frame(),
        };
        match requests {
            Ok(requests) => Ok(Requests(requests)),
            Err(GgrsError::PredictionThreshold) => Ok(Requests(Vec::new())),
            Err(GgrsError::SpectatorTooFarBehind) => Err(Ending::Failed(
                "this spectator has fallen too far behind".into(),
            )),
            Err(error) => Err(Ending::Failed(error.to_string())),
        }
    }

    /// Returns whether a new frame has run. `window` has no events. The outer error is the game's own.
    pub(crate) fn run(
        &mut self,
        Requests(requests): Requests,
        game: &mut DrivenGame,
        window: &FrameInput,
        checks: &mut Checks,
        events: &mut Vec<NetEvent>,
    ) -> Result<Result<bool, Ending>> {
        let newest = self.newest;
        let held = (self.held).get_or_insert_with(|| Held::install(game.context()));
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let state = match game.snapshot() {
                        Ok(snapshot) => (snapshot, game.context().audio.snapshot()),
                        Err(error) => return Ok(Err(error.into())),
                    };
                    cell.save(frame, Some(state), None);
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    let state = cell.data().expect("ggrs loads only what was saved");
                    game.restore(&state.0)?;
                    game.context().audio.roll_back(&state.1);
                    self.next = frame as u32;
                    held.roll_back(self.next);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let is_repeat = self.next < self.newest;
                    let inputs = inputs.into_iter().map(|(input, _)| input);
                    game.context().input.set_shared(inputs, is_repeat);
                    held.run(self.next, game, window)?;
                    self.next += 1;
                    self.newest = self.newest.max(self.next);
                    self.repeated += u64::from(is_repeat);
                    checks.note(self.next, game.context());
                }
            }
        }
        // Only now, since ggrs counts input as confirmed before the rollback that it causes has run.
        let confirmed = match &self.session {
            Session::Player(session, _) => self.next.min((session.confirmed_frame() + 1) as u32),
            Session::Spectator(_) => self.next,
        };
        checks.confirm(confirmed);
        events.extend(held.confirm(confirmed, game.context()));
        Ok(Ok(self.newest > newest))
    }

    /// Carries out what the unconfirmed frames have left waiting, and returns the failures.
    pub(crate) fn end(&mut self, ctx: &mut Context) -> Vec<NetEvent> {
        self.held.take().map_or_else(Vec::new, |it| it.release(ctx))
    }
}
