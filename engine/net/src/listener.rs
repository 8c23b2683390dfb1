//! The host's end: letting peers in, and keeping their links.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use crate::datagram::{Cookie, Datagram, MAX_DATAGRAM_BYTES, STRANGER_BYTES};
use crate::{Address, Fingerprint, Keypair, Link, is_local};

const MAX_LINKS: usize = 96;
const MAX_HANDSHAKES: usize = 256;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// Each takes a few hundred microseconds, so only so many are done between two calls of `update`.
const MAX_KEY_EXCHANGES: usize = 6;
/// One address cannot take them all.
const MAX_KEY_EXCHANGES_EACH: usize = 4;
const COOKIE_SECONDS: u64 = 30;
const MAX_MESSAGE_BYTES: usize = 4096;

/// What a datagram, or the passing of time, came to.
#[derive(Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// The peer has proved that it holds this key.
    Connected(Fingerprint),
    /// A reliable message.
    Message(Vec<u8>),
    /// A state, perhaps older than one that came before it.
    State(Vec<u8>),
    /// See [`Link::send_aside`].
    Aside(Vec<u8>),
    /// It went quiet, or broke the rules.
    Lost,
}

struct Handshake {
    noise: snow::HandshakeState,
    began: Duration,
    opening: Vec<u8>,
    reply: Vec<u8>,
}

/// Answers strangers without keeping anything, and shakes hands with those who prove their address.
pub struct Listener {
    key: Keypair,
    cookie_key: [u8; 32],
    version: u32,
    handshakes: BTreeMap<Address, Handshake>,
    links: BTreeMap<Address, Link>,
    key_exchanges: Vec<IpAddr>,
    /// Bytes sent and received on links that have gone.
    carried_before: [u64; 2],
    /// What searches from the local network are told. With none, they are not answered.
    pub advert: Option<Vec<u8>>,
    /// What has happened, for the caller to drain.
    pub events: Vec<(Address, PeerEvent)>,
    /// What is to be sent, for the caller to drain.
    pub outgoing: Vec<(Address, Vec<u8>)>,
}

impl Listener {
    /// A listener that lets in peers of the same `version`.
    pub fn new(key: Keypair, version: u32) -> Self {
        Self {
            cookie_key: key.derive("address cookies"),
            key,
            version,
            handshakes: Default::default(),
            links: Default::default(),
            key_exchanges: Vec::new(),
            carried_before: [0; 2],
            advert: None,
            events: Default::default(),
            outgoing: Default::default(),
        }
    }

    /// Takes in any datagram at all.
    pub fn receive(&mut self, now: Duration, from: Address, bytes: &[u8]) {
        let Some((datagram, rest)) = Datagram::parse(bytes) else { return };
        let (is_padded, period) = (bytes.len() >= STRANGER_BYTES, now.as_secs() / COOKIE_SECONDS);
        let reply = match datagram {
            Datagram::Sealed { nonce } => {
                let Some(link) = self.links.get_mut(&from) else { return };
                let state = link.receive(now, nonce, rest, bytes.len()).map(PeerEvent::State);
                let asides = link.take_asides().into_iter().map(PeerEvent::Aside);
                let messages = std::iter::from_fn(|| link.take_message()).map(PeerEvent::Message);
                self.events.extend(messages.chain(asides).chain(state).map(|event| (from, event)));
                None
            }
            Datagram::Finish(message) => {
                self.finish(now, from, message);
                None
            }
            _ if !is_padded => None,
            Datagram::Hello { version } if version == self.version => {
                Some(Datagram::Cookie(self.cookie(from, period)).encode())
            }
            Datagram::Hello { .. } => Some(Datagram::WrongVersion(self.version).encode()),
            Datagram::Open(cookie, message)
                if [period, period.wrapping_sub(1)]
                    .map(|period| self.cookie(from, period))
                    .contains(&cookie) =>
            {
                self.accept(now, from, message)
            }
            Datagram::Search if matches!(from, Address::Udp(_)) && is_local(from.ip()) => {
                self.advert.as_ref().map(|advert| Datagram::Advert(advert).encode())
            }
            _ => None,
        };
        self.outgoing
            .extend(reply.filter(|reply| reply.len() <= bytes.len()).map(|reply| (from, reply)));
    }

    /// Sends heartbeats, and lets go of whoever has gone quiet. Call it every tick.
    pub fn update(&mut self, now: Duration) {
        self.key_exchanges.clear();
        self.handshakes.retain(|_, handshake| now < handshake.began + HANDSHAKE_TIME);
        let lost = self.links.extract_if(.., |&address, link| {
            let beats = link.keep_alive(now);
            let is_lost = beats.is_none();
            self.outgoing.extend(beats.into_iter().flatten().map(|datagram| (address, datagram)));
            is_lost
        });
        for (address, link) in lost {
            self.carried_before = add_traffic(self.carried_before, &link);
            self.events.push((address, PeerEvent::Lost));
        }
    }

    /// The bytes sent and received on every link that there has been.
    pub fn bytes_carried(&self) -> [u64; 2] {
        self.links.values().fold(self.carried_before, add_traffic)
    }

    /// Whether another peer would be turned away.
    pub fn is_full(&self) -> bool {
        self.links.len() >= MAX_LINKS
    }

    /// Whether every message that has been queued for anybody has arrived.
    pub fn is_flushed(&self) -> bool {
        self.links.values().all(|link| link.backlog() == 0)
    }

    /// The link to a peer.
    pub fn link(&mut self, peer: Address) -> Option<&mut Link> {
        self.links.get_mut(&peer)
    }

    /// See [`Link::send`].
    pub fn send(&mut self, now: Duration, peer: Address, state: &[u8], segments: usize) {
        let datagrams = self.links.get_mut(&peer).map(|link| link.send(now, state, segments));
        self.outgoing.extend(datagrams.into_iter().flatten().map(|datagram| (peer, datagram)));
    }

    /// Forgets a peer at once.
    pub fn close(&mut self, peer: Address) {
        self.carried_before =
            self.links.remove(&peer).iter().fold(self.carried_before, add_traffic);
    }

    fn cookie(&self, address: Address, period: u64) -> Cookie {
        let mut hasher = blake3::Hasher::new_keyed(&self.cookie_key);
        match address.ip() {
            IpAddr::V4(ip) => hasher.update(&ip.octets()),
            IpAddr::V6(ip) => hasher.update(&ip.octets()),
        };
        let port = if let Address::Udp(socket) = address { socket.port() } else { 0 };
        let hash = hasher.update(&port.to_le_bytes()).update(&period.to_le_bytes()).finalize();
        std::array::from_fn(|i| hash.as_bytes()[i])
    }

    fn may_exchange_keys(&mut self, with: IpAddr) -> bool {
        let theirs = self.key_exchanges.iter().filter(|other| **other == with).count();
        let may = self.key_exchanges.len() < MAX_KEY_EXCHANGES && theirs < MAX_KEY_EXCHANGES_EACH;
        self.key_exchanges.extend(may.then_some(with));
        may
    }

    fn accept(&mut self, now: Duration, from: Address, opening: &[u8]) -> Option<Vec<u8>> {
        if let Some(known) = self.handshakes.get(&from).filter(|known| known.opening == opening) {
            return Some(known.reply.clone());
        }
        if !self.may_exchange_keys(from.household()) {
            return None;
        }
        let (mut noise, mut buffer) = (self.key.handshake(false), [0; MAX_DATAGRAM_BYTES]);
        noise.read_message(opening, &mut buffer).ok()?;
        let length = noise.write_message(&[], &mut buffer).ok()?;
        let reply = Datagram::Accept(&buffer[..length]).encode();
        if self.handshakes.len() >= MAX_HANDSHAKES {
            let oldest = *self.handshakes.iter().min_by_key(|(_, handshake)| handshake.began)?.0;
            self.handshakes.remove(&oldest);
        }
        self.handshakes.insert(
            from,
            Handshake { noise, began: now, opening: opening.into(), reply: reply.clone() },
        );
        Some(reply)
    }

    fn finish(&mut self, now: Duration, from: Address, message: &[u8]) -> Option<()> {
        let has_room = !self.is_full() || self.links.contains_key(&from);
        if !(self.handshakes.contains_key(&from)
            && has_room
            && self.may_exchange_keys(from.household()))
        {
            return None;
        }
        self.handshakes
            .get_mut(&from)?
            .noise
            .read_message(message, &mut [0; MAX_DATAGRAM_BYTES])
            .ok()?;
        let noise = self.handshakes.remove(&from)?.noise.into_stateless_transport_mode().ok()?;
        let fingerprint = Fingerprint::of(noise.get_remote_static()?);
        let replaced =
            self.links.insert(from, Link::new(noise, from.carrier(), now, MAX_MESSAGE_BYTES));
        self.carried_before = replaced.iter().fold(self.carried_before, add_traffic);
        self.events.extend(replaced.map(|_| (from, PeerEvent::Lost)));
        self.events.push((from, PeerEvent::Connected(fingerprint)));
        Some(())
    }
}

fn add_traffic([sent, received]: [u64; 2], link: &Link) -> [u64; 2] {
    [sent + link.traffic().bytes_sent, received + link.traffic().bytes_received]
}
