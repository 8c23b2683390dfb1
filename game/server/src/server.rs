//! Match after match, for players on the network.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use ph_content::Content;
use ph_net::{Fingerprint, Keypair, Listener, PeerEvent};
use ph_protocol::{
    Advert, Denial, Join, SharedRows, ToHost, ToPlayer, VERSION, decode, encode, pack_content,
};
use ph_rules::{Act, MAX_PLAYERS, PlayerId, TICK_RATE, What};

use crate::door::Door;
use crate::guest::Guest;
use crate::{Archive, Host, Secret};

/// How long a peer has to ask to join, and to hear why it is being let go.
const TIME_TO_JOIN: Duration = Duration::from_secs(5);
const TIME_TO_HEAR: Duration = Duration::from_secs(1);
/// The final scores stay up this long before the next match.
const TICKS_BETWEEN_MATCHES: u32 = 5 * TICK_RATE;
/// With each snapshot: about 500 kB/s for a map, and for a recording an eighth of that.
const SEGMENTS_PER_SNAPSHOT: usize = 16;
const RECORDING_BYTES_PER_SNAPSHOT: usize = 2000;
const MAX_BACKLOG_BYTES: usize = 40_000;
const MAX_BACKLOG_AT_A_CHANGE: usize = 8 << 20;

#[derive(Clone)]
pub struct ServerOptions {
    pub name: String,
    pub max_people: u8,
    pub password: Option<String>,
    /// Whether the first match stays in its warm-up until [`Server::start`].
    pub is_a_lobby: bool,
}

struct Peer {
    key: Fingerprint,
    /// When it is let go, unless it is playing.
    until: Duration,
    is_denied: bool,
    seat: Option<(Join, Guest)>,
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
        let (ids, peers, log) = Default::default();
        Self {
            door: Door::new(options.password.as_deref()),
            packed_content: pack_content(&content.to_json()),
            listener: Listener::new(key, VERSION),
            options,
            content,
            secret,
            shared_rows: SharedRows::default(),
            matches: 0,
            host: None,
            ids,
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
            (self.packed_content, self.content) = (pack_content(&content.to_json()), content);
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
            self.peers.extract_if(.., |_, peer| peer.seat.is_none() && now > peer.until)
        {
            self.listener.close(address);
        }
        self.make_room_to_knock();
        if self.people() > 0 {
            self.play();
        }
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
            self.peers.entry(address).and_modify(|peer| peer.until = Duration::MAX);
        }
        (self.host, self.options.max_people) = (None, 0);
    }

    /// Peers who connect and never join cannot keep others out: the address with the most loses one.
    fn make_room_to_knock(&mut self) {
        if !self.listener.is_full() {
            return;
        }
        let waiting = || {
            self.peers.iter().filter(|(_, peer)| peer.seat.is_none()).map(|(address, _)| *address)
        };
        if let Some(address) =
            waiting().max_by_key(|one| waiting().filter(|other| other.ip() == one.ip()).count())
        {
            self.peers.remove(&address);
            self.listener.close(address);
        }
    }

    fn people(&self) -> usize {
        self.peers.values().filter(|peer| peer.seat.is_some()).count()
    }

    fn handle(&mut self, now: Duration, address: SocketAddr, event: PeerEvent) {
        let (number, tick) =
            (self.matches as u8, self.host().map(|host| host.state().tick).unwrap_or_default());
        let guest = self
            .peers
            .get_mut(&address)
            .and_then(|peer| peer.seat.as_mut())
            .map(|(_, guest)| guest);
        match (event, guest) {
            (PeerEvent::Connected(key), _) => {
                self.peers.insert(
                    address,
                    Peer { key, until: now + TIME_TO_JOIN, is_denied: false, seat: None },
                );
            }
            (PeerEvent::State(state), Some(guest)) => guest.receive(number, tick, &state),
            (PeerEvent::State(_), None) => {}
            (PeerEvent::Lost, _) => self.part(address, Act::Drop, "lost the connection"),
            (PeerEvent::Message(message), guest) => match (decode(&message), guest) {
                (Some(ToHost::Join(join)), None) => {
                    if let Err(denial) = self.admit(now, address, join) {
                        self.deny(now, address, denial);
                    }
                }
                (Some(ToHost::NeedContent), Some(guest)) if !guest.has_asked_for_content => {
                    guest.has_asked_for_content = true;
                    self.tell(address, &ToPlayer::Content(self.packed_content.1.clone()));
                }
                (Some(ToHost::Leave), _) => {
                    self.part(address, Act::Leave, "left");
                    self.listener.close(address);
                }
                _ => {}
            },
        }
    }

    fn admit(&mut self, now: Duration, address: SocketAddr, join: Join) -> Result<(), Denial> {
        let Some(key) =
            self.peers.get(&address).filter(|peer| !peer.is_denied).map(|peer| peer.key)
        else {
            return Ok(());
        };
        let stale = self
            .peers
            .iter()
            .find(|(_, peer)| peer.key == key && peer.seat.is_some())
            .map(|(address, _)| *address);
        let is_in_the_match = self
            .ids
            .get(&key)
            .is_some_and(|id| self.host().is_some_and(|host| host.state().player(*id).is_some()));
        // An empty server's match stands still, so one that is full of dropped players has to give way.
        let needs_a_match = self.host().is_none_or(|host| {
            host.is_over() || (!is_in_the_match && host.headcount() >= MAX_PLAYERS)
        });
        let has_a_place =
            !needs_a_match || self.people() == 0 || self.host().is_some_and(Host::is_over);
        let has_room = stale.is_some()
            || (has_a_place && self.people() < usize::from(self.options.max_people));
        self.door.admit(now, address.ip(), key, &join, has_room)?;

        if let Some(stale) = stale {
            self.deny(now, stale, Denial::Replaced);
        }
        self.log.push(format!(
            "{} {} ({key})",
            join.name,
            if is_in_the_match { "came back" } else { "joined" }
        ));
        if needs_a_match && self.people() == 0 && stale.is_none() {
            self.next_match();
        }
        self.seat(address, join);
        Ok(())
    }

    /// Puts a peer into the present match, in their old place if they have one.
    fn seat(&mut self, address: SocketAddr, join: Join) {
        let (Some(host), Some(peer)) = (&mut self.host, self.peers.get_mut(&address)) else {
            return;
        };
        let player = *self.ids.entry(peer.key).or_insert_with(|| host.new_id());
        // The rules ignore whichever of the two does not apply.
        host.act(Act::Join { player, name: join.name, is_bot: false, wish: join.wish });
        host.act(Act::Return(player));
        peer.seat = Some((join, Guest::new(player)));
        self.tell(
            address,
            &ToPlayer::Welcome {
                number: self.matches as u8,
                you: player,
                content_hash: self.packed_content.0,
            },
        );
    }

    fn part(&mut self, address: SocketAddr, act: fn(PlayerId) -> Act, how: &str) {
        if let (Some((join, guest)), Some(host)) =
            (self.peers.remove(&address).and_then(|peer| peer.seat), &mut self.host)
        {
            host.act(act(guest.id));
            self.log.push(format!("{} {how}", join.name));
            if self.peers.values().all(|peer| peer.seat.is_none()) {
                self.archive.append(host.take_last_batches());
            }
        }
    }

    fn deny(&mut self, now: Duration, address: SocketAddr, denial: Denial) {
        self.peers.entry(address).and_modify(|peer| {
            (peer.seat, peer.is_denied, peer.until) = (None, true, now + TIME_TO_HEAR)
        });
        self.tell(address, &ToPlayer::Denied(denial));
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
        let mut guests: Vec<&mut Guest> =
            self.peers.values_mut().filter_map(|peer| Some(&mut peer.seat.as_mut()?.1)).collect();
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
            if let Some((join, _)) = self.peers.get_mut(&address).and_then(|peer| peer.seat.take())
            {
                self.seat(address, join);
            }
        }
    }

    /// Each peer gets a snapshot on every other tick, and half of them on each, to spread the work.
    fn send(&mut self, now: Duration) {
        let (people, Self { options, door, .. }) = (self.people() as u8, &self);
        let advert = Advert {
            name: options.name.clone(),
            people,
            max_people: options.max_people,
            has_password: door.has_password(),
        };
        self.listener.advert = Some(encode(&advert));

        let turn = |peer: &Peer| peer.seat.as_ref().map_or(0, |(_, guest)| u64::from(guest.id.0));
        let due: Vec<SocketAddr> = self
            .peers
            .iter()
            .filter(|(_, peer)| (self.ticks + turn(peer)).is_multiple_of(2))
            .map(|(address, _)| *address)
            .collect();
        for address in due {
            if self.listener.link(address).is_some_and(|link| link.backlog() < MAX_BACKLOG_BYTES) {
                self.send_recording(address, RECORDING_BYTES_PER_SNAPSHOT);
            }
            let seat = self.peers.get_mut(&address).and_then(|peer| peer.seat.as_mut());
            let snapshot = seat
                .map(|(_, guest)| guest.snapshot(self.matches as u8, &mut self.shared_rows))
                .unwrap_or_default();
            self.listener.send(now, address, &snapshot, SEGMENTS_PER_SNAPSHOT);
        }
    }

    /// Queues up to `most` bytes of what a player may have of the recording and has not been sent.
    fn send_recording(&mut self, address: SocketAddr, most: usize) {
        let (Some((_, guest)), Some(link)) = (
            self.peers.get_mut(&address).and_then(|peer| peer.seat.as_mut()),
            self.listener.link(address),
        ) else {
            return;
        };
        let unsent = &self.archive.released()[guest.recording_sent..];
        for piece in unsent[..unsent.len().min(most)].chunks(MAX_BACKLOG_BYTES) {
            guest.recording_sent += piece.len();
            link.send_message(&encode(&ToPlayer::Recording(piece.into())));
        }
    }

    fn tell(&mut self, address: SocketAddr, message: &ToPlayer) {
        if let Some(link) = self.listener.link(address) {
            link.send_message(&encode(message));
        }
    }
}
