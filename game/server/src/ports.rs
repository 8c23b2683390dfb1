//! A server's real sockets: UDP and TCP, on one port number.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, anyhow};
use ph_net::{Address, Udp};
use ph_protocol::{Invite, SEARCH_PORT};
use ph_web::{Site, WebHost};

use crate::config::Transport;
use crate::{Config, pages};

/// With port 0, the number that the system picks for one may be taken for the other.
const TRIES: usize = 8;

pub(crate) struct Ports {
    pub address: SocketAddr,
    udp: Option<Udp>,
    /// Shared with any other server here, for searches of the local network.
    searches: Option<Udp>,
    web: Option<WebHost>,
}

impl Ports {
    pub(crate) fn open(config: &Config) -> Result<Self> {
        let again = (1..TRIES).filter(|_| config.port == 0);
        again.fold(Self::try_to_open(config), |ports, _| {
            ports.or_else(|_| Self::try_to_open(config))
        })
    }

    /// Whether they can be opened. Another check may have them for a moment, so it tries a few times.
    pub(crate) fn check(config: &Config) -> Result<()> {
        let again = |_| {
            std::thread::sleep(Duration::from_millis(25));
            Self::open(config)
        };
        (1..TRIES).fold(Self::open(config), |ports, _| ports.or_else(again)).map(drop)
    }

    fn try_to_open(config: &Config) -> Result<Self> {
        let &Config { bind, mut port, transport, .. } = config;
        let public = config.public_address.as_ref().and_then(|text| text.parse::<Invite>().ok());
        let has_a_proxy = public.as_ref().is_some_and(Invite::has_tls);
        let name = public.map(|public| public.host_name().to_owned());
        let udp = (transport != Transport::Ws)
            .then(|| Udp::listen(bind, port))
            .transpose()
            .map_err(|error| advise("UDP", port, &error))?;
        let address = udp.as_ref().map(Udp::address).transpose()?;
        port = address.map_or(port, |address| address.port());
        let web = (transport != Transport::Udp)
            .then(|| WebHost::listen(bind, port, Site { name, has_a_proxy, files: pages::all() }))
            .transpose()
            .map_err(|error| advise("TCP", port, &error))?;
        Ok(Self {
            address: address
                .or(web.as_ref().map(WebHost::address))
                .expect("one or the other is open"),
            // Without it the game is still listed if it is on the usual port.
            searches: udp
                .as_ref()
                .filter(|_| bind.is_none_or(|bind| !bind.is_loopback()))
                .and_then(|_| Udp::listen_with_others(SEARCH_PORT).ok()),
            udp,
            web,
        })
    }

    pub(crate) fn has_udp(&self) -> bool {
        self.udp.is_some()
    }

    pub(crate) fn has_a_page(&self) -> bool {
        self.web.is_some() && pages::HAS_THE_CLIENT
    }

    pub(crate) fn receive(&mut self, mut take: impl FnMut(Address, &[u8])) {
        if let Some(udp) = &self.udp {
            udp.receive(|from, datagram| take(from.into(), datagram));
        }
        if let Some(searches) = &self.searches {
            // The answer goes out from the game's own socket, which tells the searcher its port.
            let as_seen_there = |from: SocketAddr| match (from, self.address) {
                (SocketAddr::V4(from), SocketAddr::V6(_)) => {
                    (from.ip().to_ipv6_mapped(), from.port()).into()
                }
                _ => from,
            };
            searches.receive(|from, datagram| {
                if datagram == ph_net::search_datagram() {
                    take(as_seen_there(from).into(), datagram);
                }
            });
        }
        if let Some(web) = &mut self.web {
            web.receive(take);
        }
    }

    pub(crate) fn send(&self, to: Address, datagram: Vec<u8>) {
        match (to, &self.udp, &self.web) {
            (Address::Udp(to), Some(udp), _) => udp.send(to, &datagram),
            (_, _, Some(web)) => web.send(to, datagram),
            _ => {}
        }
    }
}

fn advise(protocol: &str, port: u16, error: &io::Error) -> anyhow::Error {
    let advice = match error.kind() {
        ErrorKind::AddrInUse => {
            "Another game may be running here; close it, or choose another port with --port"
        }
        ErrorKind::AddrNotAvailable => "bind takes one of this machine's own addresses",
        _ => "Try a port above 1023 with --port",
    };
    anyhow!("{protocol} port {port} cannot be opened: {error}. {advice}")
}
