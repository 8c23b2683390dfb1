//! Match after match, for players on the network.

mod chat;
mod commands;
mod followers;
mod matches;
mod news;
mod peers;
mod sending;
mod settings;
mod voice;
mod voting;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use ph_content::Content;
use ph_host::{Archive, Host, Log, Secret};
use ph_net::{Address, Fingerprint, Keypair, Listener};
use ph_protocol::{Denial, Join, SharedRows, VERSION, pack_content};
use ph_rules::{Act, Name, PlayerId};

pub use commands::{Access, COMMANDS};

use crate::door::Door;
use crate::guest::Guest;
use crate::rotation::Rotation;
use crate::tick_times::TickTimes;
use crate::{Chore, Config, Limits, People, Setup, Stock};

const MAX_ACTS_WAITING: usize = 256;

struct Peer {
    key: Fingerprint,
    part: Part,
    /// How much of the present match's recording has been queued for it.
    recording_sent: usize,
    /// The last round for whose reveal it has been sent what it needs.
    excerpt_of: Option<u32>,
    pace: chat::Pace,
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
    fn seat(&self) -> Option<&(Join, Guest)> {
        if let Part::Playing(seat) = &self.part { Some(seat) } else { None }
    }

    fn seat_mut(&mut self) -> Option<&mut (Join, Guest)> {
        if let Part::Playing(seat) = &mut self.part { Some(seat) } else { None }
    }

    fn is_playing(&self) -> bool {
        self.seat().is_some()
    }

    fn guest(&mut self) -> Option<&mut Guest> {
        self.seat_mut().map(|(_, guest)| guest)
    }

    /// When it is let go, if it neither plays nor follows.
    fn deadline(&self) -> Option<Duration> {
        if let Part::Knocking(until) | Part::Denied(until) = self.part { Some(until) } else { None }
    }
}

/// Somebody who is playing now.
#[derive(Clone, Copy)]
struct Present {
    address: Address,
    key: Fingerprint,
    name: Name,
    player: PlayerId,
}

pub struct Server {
    config: Config,
    stock: Stock,
    people: People,
    owner: Option<Fingerprint>,
    /// While there is no admin, this makes one.
    claim_code: Option<String>,
    /// Those who were lately turned away, the latest last.
    refused: VecDeque<(Fingerprint, Option<Name>)>,
    door: Door,
    epoch: Timestamp,
    now: Duration,
    next_autosave: Duration,
    next_watch: Duration,
    /// The number of recordings and their bytes, when they were last measured.
    replays: (usize, u64),

    rotation: Rotation,
    /// The present match's, or the first one's until that begins.
    content: Content,
    packed_content: ([u8; 32], Vec<u8>),
    is_a_lobby: bool,
    /// The next round needs a match of its own, since a recording has one set of rules.
    have_rules_changed: bool,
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
    /// The console has said `stop`. It is for the caller to close it.
    pub(crate) is_told_to_stop: bool,
    is_closed: bool,
    shared_rows: SharedRows,
    peers: BTreeMap<Address, Peer>,
    pub archive: Archive,
    /// Datagrams go in through its `receive`, and come out of its `outgoing`.
    pub listener: Listener,
    /// For the caller to drain, as are the chores, which are for a [`Clerk`](crate::Clerk).
    pub log: Log,
    pub chores: Vec<Chore>,
    /// For the caller to fill.
    pub tick_times: TickTimes,
}

impl Server {
    pub fn new(mut setup: Setup, key: Keypair, secret: Secret, archive: Archive) -> Result<Self> {
        let rotation = matches::rotation(&setup.config, &setup.stock, &secret);
        setup.first_map = setup.first_map.or(rotation.next().cloned());
        let (content, Setup { config, stock, people, is_a_lobby, owner, epoch, .. }) =
            (setup.check()?, setup);
        let mut server = Self {
            chores: vec![Chore::Limit(Limits::of(&config))],
            config,
            stock,
            people,
            owner,
            claim_code: None,
            refused: VecDeque::new(),
            door: Door::default(),
            epoch,
            now: Duration::ZERO,
            next_autosave: Duration::ZERO,
            next_watch: Duration::ZERO,
            replays: (0, 0),
            rotation,
            packed_content: pack_content(&content),
            content,
            is_a_lobby,
            have_rules_changed: false,
            secret,
            matches: 0,
            host: None,
            ids: BTreeMap::new(),
            have_seen_the_round: BTreeSet::new(),
            ticks_since_the_end: 0,
            ticks: 0,
            is_told_to_stop: false,
            is_closed: false,
            shared_rows: SharedRows::default(),
            peers: BTreeMap::new(),
            archive,
            listener: Listener::new(key, VERSION),
            log: Log::default(),
            tick_times: TickTimes::new(),
        };
        server.offer_a_claim();
        Ok(server)
    }

    pub fn host(&self) -> Option<&Host> {
        self.host.as_ref()
    }

    /// Whether there is nothing to do but listen.
    pub(crate) fn is_idle(&self) -> bool {
        self.is_deserted() && !self.is_playing()
    }

    pub(crate) fn is_deserted(&self) -> bool {
        self.peers.is_empty()
    }

    /// One sixtieth of a second.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.listener.update(now);
        for (address, event) in std::mem::take(&mut self.listener.events) {
            self.handle(address, event);
        }
        for (address, _) in
            self.peers.extract_if(.., |_, peer| peer.deadline().is_some_and(|until| now > until))
        {
            self.listener.close(address);
        }
        self.make_room_to_knock();
        // Those who join and leave between two ticks would otherwise pile up acts in an empty server.
        let has_a_pile = self.host().is_some_and(|host| host.acts_waiting() > MAX_ACTS_WAITING);
        if self.is_playing() || has_a_pile {
            self.play();
            self.run_the_poll();
        }
        self.note_who_has_seen_the_round();
        self.keep_the_books();
        self.ticks += 1;
        self.send();
    }

    /// Closes the recording, and tells everybody. Keep ticking until the listener is flushed, so that they hear.
    pub fn close(&mut self, now: Duration) {
        self.now = now;
        self.log.info("Stopping");
        self.cut_the_round_short();
        self.close_recording();
        // Whoever has been turned away has been told already, and may be gone.
        let staying = self.peers.iter().filter(|(_, peer)| !matches!(peer.part, Part::Denied(_)));
        for address in staying.map(|(address, _)| *address).collect::<Vec<_>>() {
            self.send_recording(address, usize::MAX);
            self.deny(address, Denial::Closed);
            self.peers.entry(address).and_modify(|peer| peer.part = Part::Denied(Duration::MAX));
        }
        (self.host, self.is_closed) = (None, true);
        self.keep_the_books();
    }

    /// For the next tick of the present match, if there is one.
    fn act(&mut self, act: Act) {
        if let Some(host) = &mut self.host {
            host.act(act);
        }
    }

    fn is_playing(&self) -> bool {
        !self.is_closed && (!self.config.pause_when_empty || self.present().next().is_some())
    }

    fn present(&self) -> impl Iterator<Item = Present> {
        self.peers.iter().filter_map(|(address, peer)| {
            let (join, guest) = peer.seat()?;
            Some(Present { address: *address, key: peer.key, name: join.name, player: guest.id })
        })
    }

    fn present_as(&self, key: Fingerprint) -> Option<Present> {
        self.present().find(|present| present.key == key)
    }

    fn is_admin(&self, key: Fingerprint) -> bool {
        self.owner == Some(key) || self.config.admins.contains(&key)
    }

    fn time_of_day(&self) -> Timestamp {
        self.epoch.checked_add(self.now).unwrap_or(Timestamp::MAX)
    }
}
