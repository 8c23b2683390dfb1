//! A server on a real socket and the real clock.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, TryRecvError};
use ph_content::{Content, plain};
use ph_net::{Keypair, Udp};
use ph_protocol::{DEFAULT_PORT, Invite, load_or_make_key};
use ph_rules::TICK_RATE;

use crate::tick_times::TickTimes;
use crate::{Archive, Secret, Server, ServerOptions};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// With nobody on, it looks for a hello this often.
const IDLE_NAP: Duration = Duration::from_millis(40);
/// After a longer stall than this the time is lost, and not made up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// On closing, players get this long to take the rest of the recording.
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(8);

#[derive(Clone, Debug, clap::Args)]
pub struct ListenOptions {
    /// The UDP port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// The one address to listen on [default: every interface]
    #[arg(long, value_name = "IP")]
    pub bind: Option<IpAddr>,
    /// What players must give to join
    #[arg(long, value_name = "P")]
    pub password: Option<String>,
}

/// What a running service can be told. Dropping the sender stops it too.
pub enum Order {
    /// See [`Server::start`].
    Start(Box<Content>),
    Stop,
}

/// A socket that is open, with a key and a folder, ready to run a server.
pub struct Service {
    socket: Udp,
    address: SocketAddr,
    key: Keypair,
}

impl Service {
    /// Opens the port, and loads or makes `server.key` in `folder`.
    pub fn open(listen: &ListenOptions, folder: &Path) -> io::Result<Self> {
        let socket = Udp::listen(listen.bind, listen.port).map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::AddrInUse => {
                    "Another game may be running here; close it, or choose another port with --port"
                }
                ErrorKind::AddrNotAvailable => "--bind takes one of this machine's own addresses",
                _ => "Try a port above 1023 with --port",
            };
            io::Error::new(
                error.kind(),
                format!("UDP port {} cannot be opened: {error}. {advice}", listen.port),
            )
        })?;
        Ok(Self {
            address: socket.address()?,
            socket,
            key: load_or_make_key(&folder.join("server.key"))?,
        })
    }

    /// Each invite that works, with who can use it. The last is for this machine.
    pub fn invites(&self) -> Vec<(&'static str, Invite)> {
        let bound = self.address.ip();
        let mut ips = vec![bound];
        if bound.is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            ips = interfaces
                .iter()
                .map(if_addrs::Interface::ip)
                .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
                .collect();
            ips.push(Ipv4Addr::LOCALHOST.into());
        }
        let invite = |ip: IpAddr| {
            let audience = match ip {
                _ if ip.is_loopback() => "On this machine",
                IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => "Over Tailscale",
                IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => "On your local network",
                _ => "From anywhere",
            };
            (
                audience,
                Invite {
                    address: SocketAddr::new(ip, self.address.port()).to_string(),
                    key: Some(self.key.fingerprint()),
                },
            )
        };
        ips.into_iter().map(invite).collect()
    }

    /// Serves until it is told to stop, then closes the recording. `archive` takes the recordings.
    pub fn run(
        self,
        options: ServerOptions,
        content: Content,
        secret: Secret,
        archive: Archive,
        orders: &Receiver<Order>,
        log: impl Fn(&str),
    ) {
        let mut server = Server::new(options, content, self.key.clone(), secret, archive);
        let (start, mut due) = (Instant::now(), Duration::ZERO);
        let mut times = TickTimes::new();
        let mut tick = |server: &mut Server| {
            due = (due + if server.is_empty() { IDLE_NAP } else { TICK })
                .max(start.elapsed().saturating_sub(MAX_CATCH_UP));
            std::thread::sleep(due.saturating_sub(start.elapsed()));
            let now = start.elapsed();
            self.socket.receive(|from, datagram| server.listener.receive(now, from, datagram));
            server.tick(now);
            server
                .listener
                .outgoing
                .drain(..)
                .for_each(|(to, datagram)| self.socket.send(to, &datagram));
            if !server.is_empty() {
                times.add(start.elapsed() - now);
            }
            server.log.drain(..).for_each(|line| log(&plain(&line)));
        };
        loop {
            match orders.try_recv() {
                Ok(Order::Start(content)) => server.start(*content),
                Ok(Order::Stop) | Err(TryRecvError::Disconnected) => break,
                Err(TryRecvError::Empty) => tick(&mut server),
            }
        }
        server.close(start.elapsed());
        let closed = Instant::now();
        tick(&mut server);
        while !server.listener.is_flushed() && closed.elapsed() < TIME_TO_SAY_GOODBYE {
            tick(&mut server);
        }
        log(&format!("Closed after {times}"));
    }
}
