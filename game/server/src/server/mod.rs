//! Match after match, for players on the network.

mod followers;
mod peers;
mod sending;

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::time::Duration;

use ph_content::Content;
use ph_net::{Fingerprint, Keypair, Listener};
use ph_protocol::{Denial, Join, SharedRows, ToPlayer, VERSION, pack_content};
use ph_rules::{Act, PlayerId, TICK_RATE, What};

use crate::door::Door;
use crate::guest::Guest;
use crate::{Archive, Host, Secret};

/// The final scores stay up this long before the next match.
const TICKS_BETWEEN_MATCHES: u32 = 5 * TICK_RATE;
const MAX_BACKLOG_AT_A_CHANGE: usize = 8 << 20;

#[derive(Clone, Default)]
pub struct ServerOptions {
    pub name: String,
    pub max_people: u8,
    pub password: Option<String>,
    /// Whether the first match stays in its warm-up until [`Server::start`].
    pub is_a_lobby: bool,
    pub admins: Vec<Fingerprint>,
    /// Who may follow, beside the admins.
    pub observers: Vec<Fingerprint>,
}

struct Peer {
    key: Fingerprint,
    part: Part,
    /// How much of the present match's recording has been queued for it.
    recording_sent: usize,
}

enum Part {
    /// It has until then to say what it wants.
    Knocking(Duration),
    /// It has until then to hear why it is being let go.
    Denied(Duration),
    Playing(Box<(Join, Guest)>),
    Following,
}

impl Peer {
    fn is_playing(&self) -> bool {
        matches!(self.part, Part::Playing(_))
    }

    fn guest(&mut self) -> Option<&mut Guest> {
        if let Part::Playing(seat) = &mut self.part { Some(&mut seat.1) } else { None }
    }

    /// When it is let go, if it neither plays nor follows.
    fn deadline(&self) -> Option<Duration> {
        if let Part::Knocking(until) | Part::Denied(until) = self.part { Some(until) } else { None }
    }
}

pub struct Server {
    options: ServerOptions,
    content: Content,
    packed_content: ([u8; 32], Vec<u8>),
    secret: Secret,
    /// How many matches have begun.
    matches: u32,
    /// `None` while nobody has come to play.
    host: Option<Host>,
    /// The present match's identities.
    ids: BTreeMap<Fingerprint, PlayerId>,
    have_seen_the_round: BTreeSet<Fingerprint>,
    ticks_since_the_end: u32,
    ticks: u64,
    door: Door,
    shared_rows: SharedRows,
    peers: BTreeMap<SocketAddr, Peer>,
    pub archive: Archive,
    /// Datagrams go in through its `receive`, and come out of its `outgoing`.
    pub listener: Listener,
    /// Lines for the owner, for the caller to drain.
    pub log: Vec<String>,
}

impl Server {
    pub fn new(
        options: ServerOptions,
        content: Content,
        key: Keypair,
        secret: Secret,
        archive: Archive,
    ) -> Self {
        let (ids, have_seen_the_round, peers, log) = Default::default();
        Self {
            door: Door::new(options.password.as_deref()),
            packed_content: pack_content(&content),
            listener: Listener::new(key, VERSION),
            options,
            content,
            secret,
            shared_rows: SharedRows::default(),
            matches: 0,
            host: None,
            ids,
            have_seen_the_round,
            ticks_since_the_end: 0,
            ticks: 0,
            peers,
            archive,
            log,
        }
    }

    pub fn host(&self) -> Option<&Host> {
        self.host.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.peers.is_empty()
    }

    /// Ends the lobby. Other content than it was opened with begins a new match.
    pub fn start(&mut self, content: Content) {
        self.options.is_a_lobby = false;
        if content != self.content {
            (self.packed_content, self.content) = (pack_content(&content), content);
            self.next_match();
        }
    }

    /// One sixtieth of a second. While nobody is playing, the match stands still.
    pub fn tick(&mut self, now: Duration) {
        self.listener.update(now);
        for (address, event) in std::mem::take(&mut self.listener.events) {
            self.handle(now, address, event);
        }
        for (address, _) in
            self.peers.extract_if(.., |_, peer| peer.deadline().is_some_and(|until| now > until))
        {
            self.listener.close(address);
        }
        self.make_room_to_knock();
        if self.people() > 0 {
            self.play();
        }
        self.note_who_has_seen_the_round();
        self.archive.gather();
        self.ticks += 1;
        self.send(now);
        self.log.extend(self.archive.take_log());
    }

    /// Closes the recording, and tells everybody. Keep ticking until the listener is flushed, so that they hear.
    pub fn close(&mut self, now: Duration) {
        self.close_recording();
        self.log.extend(self.archive.take_log());
        for address in self.peers.keys().copied().collect::<Vec<_>>() {
            self.send_recording(address, usize::MAX);
            self.deny(now, address, Denial::Closed);
            self.peers.entry(address).and_modify(|peer| peer.part = Part::Denied(Duration::MAX));
        }
        (self.host, self.options.max_people) = (None, 0);
    }

    fn people(&self) -> usize {
        self.peers.values().filter(|peer| peer.is_playing()).count()
    }

    fn play(&mut self) {
        let Some(host) = &mut self.host else { return };
        if host.is_over() {
            self.ticks_since_the_end += 1;
            if self.ticks_since_the_end >= TICKS_BETWEEN_MATCHES {
                self.next_match();
            }
            return;
        }
        host.is_in_a_lobby = self.options.is_a_lobby;
        let mut guests: Vec<&mut Guest> = self.peers.values_mut().filter_map(Peer::guest).collect();
        guests.iter_mut().for_each(|guest| guest.before_tick(host));
        host.tick();
        guests.iter_mut().for_each(|guest| guest.after_tick(host));

        self.archive.append(host.take_batches());
        let winner = host.runner().events().iter().find_map(|event| {
            if let What::RoundEnded { round, winner } = event.what {
                Some((round, winner))
            } else {
                None
            }
        });
        if let Some((round, winner)) = winner {
            self.archive.append(host.take_last_batches());
            self.archive.release();
            self.log.push(format!("Round {round} is over: {winner}"));
        }
        if host.is_over() {
            self.close_recording();
        }
    }

    fn close_recording(&mut self) {
        if let Some(host) = &mut self.host {
            self.archive.append(host.take_last_batches());
            self.archive.finish();
        }
    }

    fn next_match(&mut self) {
        self.close_recording();
        let addresses: Vec<SocketAddr> = self.peers.keys().copied().collect();
        for &address in &addresses {
            // Whoever has not taken the match before by now is not reading, and must not pile up another.
            if self
                .listener
                .link(address)
                .is_some_and(|link| link.backlog() > MAX_BACKLOG_AT_A_CHANGE)
            {
                self.part(address, Act::Drop, "stopped reading");
                self.listener.close(address);
            }
            self.send_recording(address, usize::MAX);
        }

        self.matches += 1;
        let host =
            self.host.insert(Host::new(self.content.clone(), self.secret.for_match(self.matches)));
        self.archive.begin(host.header(), &self.content.map.id);
        (self.ids, self.ticks_since_the_end) = (BTreeMap::new(), 0);
        for address in addresses {
            let Some(peer) = self.peers.get_mut(&address) else { continue };
            peer.recording_sent = 0;
            match &peer.part {
                Part::Playing(seat) => {
                    let join = seat.0.clone();
                    self.seat(address, join);
                }
                Part::Following => self.tell(address, &ToPlayer::NextRecording),
                Part::Knocking(_) | Part::Denied(_) => {}
            }
        }
    }
}
