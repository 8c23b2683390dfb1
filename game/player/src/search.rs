//! Finding games on the local network.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ph_net::{Udp, read_advert, search_datagram};
use ph_protocol::{Advert, decode};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
const MAX_GAMES_LISTED: usize = 32;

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
