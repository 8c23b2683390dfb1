//! A server on a real socket and the real clock.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use crossbeam::channel::{Receiver, TryRecvError};
use ph_content::Override;
use ph_host::{Archive, Level, Secret};
use ph_net::{Fingerprint, Udp};
use ph_protocol::{Invite, load_or_make_key};
use ph_rules::TICK_RATE;

use crate::{Clerk, Folders, Limits, Office, Server, Setup};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// With nobody on, it looks for a hello this often.
const IDLE_NAP: Duration = Duration::from_millis(40);
/// After a longer stall than this the time is lost, and not made up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// On closing, players get this long to take the rest of the recording.
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(8);

/// What a running service can be told. Dropping the sender stops it too.
pub enum Order {
    /// See [`Server::start`].
    Start(Vec<Override>),
    /// A line from the console.
    Command(String),
    Stop,
}

/// A server with its port and its folder, ready to run.
pub struct Service {
    socket: Udp,
    address: SocketAddr,
    public: Option<Invite>,
    key: Fingerprint,
    make_server: Box<dyn FnOnce() -> Result<Server> + Send>,
    office: Office,
}

impl Service {
    /// Takes the folder and the port. On a first run it writes the settings and the server's key.
    pub fn open(mut setup: Setup, folders: Folders) -> Result<Self> {
        setup.check()?;
        let (config, mut warnings): (_, Vec<String>) = (&setup.config, setup.warnings().collect());
        let clerk = Clerk::open(folders.clone(), Limits::of(config))?;
        let socket = listen(config.bind, config.port)?;
        let key = load_or_make_key(&folders.own.join("server.key"))?;
        if let Some(file) = folders.config.filter(|file| !file.0.exists()) {
            warnings.extend(file.edit(&[]).err().map(|fault| format!("{fault:#}")));
        }
        let (address, secret) = (socket.address()?, Secret::from_seed(config.seed)?);
        let public = config
            .public_address
            .as_deref()
            .map(|public| Invite::with_port(public, address.port()))
            .transpose()?;

        setup.people = clerk.people();
        let fingerprint = key.fingerprint();
        // A server cannot move between threads, so it is made on the one that runs it.
        let make_server = Box::new(move || {
            let mut server = Server::new(setup, key, secret, Archive::new(Some(folders.replays)))?;
            warnings.iter().for_each(|warning| server.log.add(Level::Warning, warning));
            Ok(server)
        });
        Ok(Self {
            socket,
            address,
            public,
            key: fingerprint,
            make_server,
            office: Office::open(clerk)?,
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
                    key: Some(self.key),
                },
            )
        };
        let public = self
            .public
            .clone()
            .map(|public| ("From anywhere", Invite { key: Some(self.key), ..public }));
        public.into_iter().chain(ips.into_iter().map(invite)).collect()
    }

    /// Serves until it is told to stop, and then saves everything.
    pub fn run(self, orders: &Receiver<Order>, log: impl Fn(Level, &str)) {
        let Self { socket, make_server, office, .. } = self;
        let mut server = match make_server() {
            Ok(server) => server,
            Err(fault) => return log(Level::Error, &format!("{fault:#}")),
        };
        let (start, mut due) = (Instant::now(), Duration::ZERO);
        let mut tick = |server: &mut Server| {
            due = (due + if server.is_idle() { IDLE_NAP } else { TICK })
                .max(start.elapsed().saturating_sub(MAX_CATCH_UP));
            std::thread::sleep(due.saturating_sub(start.elapsed()));
            let now = start.elapsed();
            socket.receive(|from, datagram| server.listener.receive(now, from, datagram));
            office.news().for_each(|news| server.hear(news));
            server.tick(now);
            server
                .listener
                .outgoing
                .drain(..)
                .for_each(|(to, datagram)| socket.send(to, &datagram));
            server.chores.drain(..).for_each(|chore| office.hand(chore));
            if !server.is_idle() {
                server.tick_times.add(start.elapsed() - now);
            }
            server.log.take().iter().for_each(|(level, text)| log(*level, text));
        };
        loop {
            match orders.try_recv() {
                Ok(Order::Start(rules)) => server.start(&rules),
                Ok(Order::Command(line)) => server.console(&line),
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
        office.close().into_iter().for_each(|news| server.hear(news));
        server.log.info(format!("Closed after {}", server.tick_times));
        server.log.take().iter().for_each(|(level, text)| log(*level, text));
    }
}

fn listen(bind: Option<IpAddr>, port: u16) -> Result<Udp> {
    Udp::listen(bind, port).map_err(|error| {
        let advice = match error.kind() {
            ErrorKind::AddrInUse => {
                "Another game may be running here; close it, or choose another port with --port"
            }
            ErrorKind::AddrNotAvailable => "bind takes one of this machine's own addresses",
            _ => "Try a port above 1023 with --port",
        };
        anyhow!("UDP port {port} cannot be opened: {error}. {advice}")
    })
}
