//! Finding games on the local network.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use ph_net::{Udp, read_advert, search_datagram};
use ph_protocol::{Advert, DEFAULT_PORT, SEARCH_PORT, decode};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
const MAX_GAMES_LISTED: usize = 32;

/// Keeps asking which games are on the local network.
pub struct LanSearch {
    socket: Udp,
    only: Option<SocketAddr>,
    asked: Option<Instant>,
    games: BTreeMap<SocketAddr, (Instant, Advert)>,
}

impl LanSearch {
    /// On every network that this machine is on, now or later.
    pub fn everywhere() -> io::Result<Self> {
        let socket = Udp::towards((Ipv4Addr::BROADCAST, SEARCH_PORT).into())?;
        Ok(Self { socket, only: None, asked: None, games: BTreeMap::new() })
    }

    /// At one address.
    pub fn at(place: SocketAddr) -> io::Result<Self> {
        let socket = Udp::towards(place)?;
        Ok(Self { socket, only: Some(place), asked: None, games: BTreeMap::new() })
    }

    fn places(&self) -> Vec<SocketAddr> {
        if let Some(only) = self.only {
            return vec![only];
        }
        let networks = ph_net::interfaces().into_iter().filter_map(|interface| interface.broadcast);
        // A firewall that lets a game's own port through may stop the other.
        networks
            .flat_map(|all| [SEARCH_PORT, DEFAULT_PORT].map(|port| (all, port).into()))
            .collect()
    }

    /// The games that have answered in the last few seconds. Their names are not to be trusted.
    pub fn games(&mut self) -> impl Iterator<Item = (SocketAddr, &Advert)> {
        if self.asked.is_none_or(|asked| asked.elapsed() > SEARCH_EVERY) {
            self.places().into_iter().for_each(|place| self.socket.send(place, &search_datagram()));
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
