//! A client on a real socket and the real clock.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ph_net::{Fingerprint, Keypair, Udp, read_advert, search_datagram};
use ph_rules::{Arena, Controls, View};

use crate::{Advert, Client, Happening, Keeper, ToHost, decode};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
const MAX_RECORDING_BYTES: usize = 64 << 20;
const MAX_GAMES_LISTED: usize = 32;

/// Dropping this tells the host that the player has left.
pub struct Online {
    pub client: Client,
    /// `None` for a client that keeps no files.
    pub keeper: Option<Keeper>,
    /// Set when a match begins, for the caller to take.
    pub began: Option<Arc<Arena>>,
    /// Unexplained corrections, for the caller to drain and log.
    pub faults: Vec<String>,
    /// What has come of the present match's, up to a limit.
    pub recording: Vec<u8>,
    socket: Udp,
    host: SocketAddr,
    start: Instant,
}

impl Online {
    pub fn connect(
        host: SocketAddr,
        host_key: Option<Fingerprint>,
        key: Keypair,
        greeting: impl Into<ToHost>,
        home: Option<PathBuf>,
    ) -> io::Result<Self> {
        let client = Client::new(key, host_key, greeting, Duration::ZERO);
        Ok(Self {
            client,
            keeper: home.map(Keeper::new),
            began: None,
            faults: Vec::new(),
            recording: Vec::new(),
            socket: Udp::towards(host)?,
            host,
            start: Instant::now(),
        })
    }

    /// Takes in what has come, and leaves the client's happenings to the caller.
    pub fn listen(&mut self) {
        let now = self.start.elapsed();
        self.socket.receive(|from, datagram| {
            if (from.ip(), from.port()) == (self.host.ip(), self.host.port()) {
                self.client.receive(now, datagram);
            }
        });
    }

    /// Takes in what has come, and acts on it.
    pub fn receive(&mut self) {
        self.listen();
        while !self.client.happenings.is_empty() {
            match (self.client.happenings.remove(0), &mut self.keeper) {
                (Happening::Needs(hash), keeper) => {
                    self.recording.clear();
                    keeper.iter_mut().for_each(Keeper::begin_match);
                    self.client.offer_content(
                        keeper.as_ref().and_then(|keeper| keeper.content(&hash)).as_deref(),
                    );
                }
                (Happening::MatchBegan(arena), keeper) => {
                    keeper.iter_mut().for_each(|keeper| keeper.name_map(&arena.content().map.id));
                    self.began = Some(arena);
                }
                (Happening::Unexplained(details), _) => self.faults.push(details),
                (Happening::Fetched(hash, packed), Some(keeper)) => {
                    keeper.keep_content(&hash, &packed)
                }
                (Happening::Recording(bytes), keeper) => {
                    keeper.iter_mut().for_each(|keeper| keeper.append(&bytes));
                    self.recording
                        .extend(bytes.iter().take(MAX_RECORDING_BYTES - self.recording.len()));
                }
                (_, None) | (Happening::NextRecording, _) => {}
            }
        }
    }

    /// See [`Client::advance`].
    pub fn advance(&mut self, controls: impl FnMut(&View) -> Option<Controls>) -> f32 {
        let share = self.client.advance(self.start.elapsed(), controls);
        self.flush();
        share
    }

    /// How long ago it began to connect.
    pub fn age(&self) -> Duration {
        self.start.elapsed()
    }

    fn flush(&mut self) {
        self.client.outgoing.drain(..).for_each(|datagram| self.socket.send(self.host, &datagram));
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.client.leave(self.start.elapsed());
        self.flush();
    }
}

/// Keeps asking which games are on the local network.
pub struct LanSearch {
    socket: Udp,
    everybody: SocketAddr,
    asked: Option<Instant>,
    games: BTreeMap<SocketAddr, (Instant, Advert)>,
}

impl LanSearch {
    /// `everybody` is the broadcast address, with the port that games use.
    pub fn new(everybody: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            socket: Udp::towards(everybody)?,
            everybody,
            asked: None,
            games: BTreeMap::new(),
        })
    }

    /// The games that have answered in the last few seconds. Their names are not to be trusted.
    pub fn games(&mut self) -> impl Iterator<Item = (SocketAddr, &Advert)> {
        if self.asked.is_none_or(|asked| asked.elapsed() > SEARCH_EVERY) {
            self.socket.send(self.everybody, &search_datagram());
            self.asked = Some(Instant::now());
        }
        self.games.retain(|_, (heard, _)| heard.elapsed() < SEARCH_EVERY * 4);
        self.socket.receive(|from, datagram| {
            let advert = read_advert(datagram)
                .and_then(decode)
                .filter(|_| self.games.len() < MAX_GAMES_LISTED);
            self.games.extend(advert.map(|advert| (from, (Instant::now(), advert))));
        });
        self.games.iter().map(|(address, (_, advert))| (*address, advert))
    }
}
