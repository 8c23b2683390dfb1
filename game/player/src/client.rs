//! One player's connection, from the first hello to the end.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ph_lockstep::Tick;
use ph_net::{Carrier, DialError, Dialer, Fingerprint, Keypair, Traffic};
use ph_protocol::{
    Denial, LONGEST_LINE, Notice, Speech, ToHost, ToPlayer, VERSION, decode, encode, unpack_content,
};
use ph_rules::{Arena, Controls, PlayerId, TICK_RATE, View};

use crate::prediction::Check;
use crate::seat::Seat;

const SEND_EVERY: Duration = Duration::from_nanos(2_000_000_000 / TICK_RATE as u64);
const NOTICES_KEPT: usize = 256;
const SPEECH_KEPT: usize = 256;
const SEGMENTS_PER_SEND: usize = 2;
/// A leaver does not wait to hear that the host got it.
const FAREWELLS: u32 = 3;

/// Why a connection is over, in words that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error("{0}.")]
    Denied(Denial),
    #[error(
        "Nothing answered there. Check the address, that the game is running, and that the host's firewall or router lets its UDP port through."
    )]
    Unreachable,
    #[error(
        "The server is there, but does not answer. It may be busy or hung: try again in a moment, or tell its host."
    )]
    Silent,
    #[error(
        "The host has version {theirs} of the game, and you have {ours}. Whoever has the lower one needs to update."
    )]
    Version { ours: u32, theirs: u32 },
    #[error(
        "This host's key is {found}, not {expected}, so it may be somebody else. If the host did change it, join with their new invite."
    )]
    Key { expected: Fingerprint, found: Fingerprint },
    #[error(
        "The game has stopped answering. If you can join again soon, you get your place back. If not, ask its host whether it is still running."
    )]
    Lost,
    #[error(
        "The game cannot be reached ({0:.200}). It may have been closed: try again in a moment, or ask its host."
    )]
    NoWebSocket(String),
    #[error("The host sent a map that cannot be used: {0}.")]
    Content(String),
}

impl From<DialError> for Ending {
    fn from(error: DialError) -> Self {
        match error {
            DialError::Unreachable => Self::Unreachable,
            DialError::Version { ours, theirs } => Self::Version { ours, theirs },
            DialError::Key { expected, found } => Self::Key { expected, found },
            DialError::Lost => Self::Lost,
        }
    }
}

/// What the caller has to act on.
pub enum Happening {
    /// A match needs this content. Answer with [`Client::offer_content`].
    Needs([u8; 32]),
    /// The host sent content, which is worth keeping under its hash.
    Fetched([u8; 32], Vec<u8>),
    MatchBegan(Arc<Arena>),
    /// The next bytes of this match's recording.
    Recording(Vec<u8>),
    /// See [`ToPlayer::Excerpt`].
    Excerpt(Vec<u8>),
    /// To a follower: the bytes from here on are another match's.
    NextRecording,
    /// An unexplained correction, which is a bug to report.
    Unexplained(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub hull_checks: u64,
    pub corrections: u64,
    pub unexplained_corrections: u64,
    /// That of the latest snapshot.
    pub host_tick: Tick,
    pub ping: Option<Duration>,
    pub traffic: Traffic,
}

pub struct Client {
    dialer: Dialer,
    carrier: Carrier,
    /// Until there is a link to send it on.
    greeting: Option<ToHost>,
    /// A welcome whose content has not come yet.
    welcome: Option<(u8, PlayerId, [u8; 32])>,
    seat: Option<Seat>,
    next_send: Duration,
    stats: Stats,
    pub ending: Option<Ending>,
    /// For the caller to drain, as are the next two.
    pub happenings: Vec<Happening>,
    /// One for each tick that has been played.
    pub views: Vec<View>,
    pub outgoing: Vec<Vec<u8>>,
    /// Only the latest are kept, so a caller need not drain these two.
    pub notices: VecDeque<Notice>,
    pub speech: VecDeque<Speech>,
}

impl Client {
    /// `greeting` asks to join or to follow.
    pub fn new(
        key: Keypair,
        carrier: Carrier,
        host: Option<Fingerprint>,
        greeting: impl Into<ToHost>,
        now: Duration,
    ) -> Self {
        let dialer = Dialer::new(key, VERSION, carrier, host, now);
        Self {
            dialer,
            carrier,
            greeting: Some(greeting.into()),
            welcome: None,
            seat: None,
            next_send: now,
            stats: Default::default(),
            ending: None,
            happenings: Default::default(),
            views: Default::default(),
            outgoing: Default::default(),
            notices: Default::default(),
            speech: Default::default(),
        }
    }

    pub fn host_key(&self) -> Option<Fingerprint> {
        self.dialer.host()
    }

    pub fn stats(&self) -> Stats {
        let Some(seat) = &self.seat else { return self.stats };
        Stats { ping: seat.clocks.ping(), host_tick: seat.host_tick(), ..self.stats }
    }

    /// Takes in a datagram from the host's address.
    pub fn receive(&mut self, now: Duration, datagram: &[u8]) {
        let state =
            self.dialer.receive(now, datagram).unwrap_or_else(|error| self.end(error.into()));
        self.speech.extend(
            self.dialer
                .link()
                .into_iter()
                .flat_map(|link| link.take_asides())
                .filter_map(|aside| decode::<Speech>(&aside)),
        );
        self.speech.drain(..self.speech.len().saturating_sub(SPEECH_KEPT));
        while let Some(message) = self.dialer.link().and_then(|link| link.take_message()) {
            match decode(&message) {
                Some(ToPlayer::Denied(denial)) => self.end(Ending::Denied(denial)),
                Some(ToPlayer::Welcome { number, you, content_hash }) => {
                    self.welcome = Some((number, you, content_hash));
                    self.happenings.push(Happening::Needs(content_hash));
                }
                // It is for a match that has been overtaken by the next, or for one that was in the cache.
                Some(ToPlayer::Content(packed))
                    if self.welcome.is_none_or(|(.., hash)| blake3::hash(&packed) != hash) => {}
                Some(ToPlayer::Content(packed)) => match self.sit_down(&packed) {
                    Ok(hash) => self.happenings.push(Happening::Fetched(hash, packed)),
                    Err(cause) => self.end(Ending::Content(cause)),
                },
                Some(ToPlayer::Recording(bytes)) => {
                    self.happenings.push(Happening::Recording(bytes))
                }
                Some(ToPlayer::Excerpt(bytes)) => self.happenings.push(Happening::Excerpt(bytes)),
                Some(ToPlayer::NextRecording) => self.happenings.push(Happening::NextRecording),
                Some(ToPlayer::Notice(notice)) => {
                    self.notices.drain(..self.notices.len().saturating_sub(NOTICES_KEPT - 1));
                    self.notices.push_back(notice);
                }
                None => {}
            }
        }
        if let (Some(seat), Some((number, snapshot))) =
            (&mut self.seat, state.as_deref().and_then(<[u8]>::split_first))
            && *number == seat.number
            && let Some(check) = seat.receive(now, snapshot)
        {
            self.stats.hull_checks += 1;
            self.stats.corrections += u64::from(check != Check::Agreed);
            if let Check::Unexplained(details) = check {
                self.stats.unexplained_corrections += 1;
                self.happenings.push(Happening::Unexplained(details));
            }
        }
    }

    /// Answers [`Happening::Needs`] with what is kept under that hash. Without it, or if it is not
    /// what it should be, the host is asked.
    pub fn offer_content(&mut self, kept: Option<&[u8]>) {
        if self.welcome.is_some() && kept.is_none_or(|packed| self.sit_down(packed).is_err()) {
            self.tell(&ToHost::NeedContent);
        }
    }

    /// Plays the ticks that are due and sends what is due. `controls` is shown the view before each
    /// tick. The result is how far the present is past the last view, from 0 to 1.
    pub fn advance(
        &mut self,
        now: Duration,
        controls: impl FnMut(&View) -> Option<Controls>,
    ) -> f32 {
        if self.ending.is_some() {
            // The host waits to hear that its last words came.
            self.send(now);
            return 1.0;
        }
        let handshake = self.dialer.update(now).unwrap_or_else(|error| self.end(error.into()));
        self.outgoing.extend(handshake);
        if let Some(greeting) = self.greeting.take_if(|_| self.dialer.host().is_some()) {
            self.tell(&greeting);
        }
        let share =
            self.seat.as_mut().map_or(0.0, |seat| seat.advance(now, controls, &mut self.views));
        if now >= self.next_send {
            self.next_send = (self.next_send + SEND_EVERY).max(now);
            self.send(now);
        } else if self.dialer.link().is_some_and(|link| link.has_new_asides()) {
            // Speech does not wait, and takes the inputs with it.
            self.next_send = now + SEND_EVERY;
            self.send(now);
        }
        share
    }

    /// A line of chat, or a command.
    pub fn say(&mut self, text: &str) {
        self.tell(&ToHost::Say(text.chars().take(LONGEST_LINE).collect()));
    }

    /// A packet of the player's voice.
    pub fn speak(&mut self, packet: Vec<u8>) {
        if let Some(link) = self.dialer.link() {
            link.send_aside(packet);
        }
    }

    /// What carries its datagrams has closed, or could not be opened.
    pub fn lose(&mut self, cause: String) {
        self.end(if self.dialer.host().is_some() {
            Ending::Lost
        } else {
            Ending::NoWebSocket(ph_content::plain(&cause))
        })
    }

    /// Tells the host that the player is leaving for good, not dropping out.
    pub fn leave(&mut self, now: Duration) {
        // One whose connection failed wants their body kept.
        if self.ending.is_some() {
            return self.send(now);
        }
        self.tell(&ToHost::Leave);
        (0..FAREWELLS).for_each(|nth| self.send(now + Duration::from_secs(nth.into())));
    }

    fn send(&mut self, now: Duration) {
        let state = self.seat.as_ref().map(Seat::state).unwrap_or_default();
        if let Some(link) = self.dialer.link() {
            self.outgoing.extend(link.send(now, &state, SEGMENTS_PER_SEND));
            self.stats.traffic = link.traffic();
        }
    }

    fn tell(&mut self, message: &ToHost) {
        if let Some(link) = self.dialer.link() {
            link.send_message(&encode(message));
            self.next_send = Duration::ZERO;
        }
    }

    fn sit_down(&mut self, packed: &[u8]) -> Result<[u8; 32], String> {
        let (number, me, hash) = self.welcome.ok_or("it was not asked for")?;
        let arena = Arc::new(Arena::new(unpack_content(&hash, packed)?));
        (self.welcome, self.seat) = (None, Some(Seat::new(number, me, arena.clone())));
        self.views.clear();
        self.happenings.push(Happening::MatchBegan(arena));
        Ok(hash)
    }

    /// Keeps the first reason, and gives nothing in place of what was asked for.
    fn end<T: Default>(&mut self, ending: Ending) -> T {
        // Ports and firewalls are no concern of somebody who has a connection.
        let is_silent = ending == Ending::Unreachable && self.carrier == Carrier::Stream;
        self.ending.get_or_insert(if is_silent { Ending::Silent } else { ending });
        T::default()
    }
}
