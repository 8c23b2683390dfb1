//! A server on a real socket and the real clock.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam::channel::{Receiver, TryRecvError};
use ph_content::{Content, Override};
use ph_host::{Archive, Level, Secret};
use ph_net::Fingerprint;
use ph_protocol::Invite;
use ph_rules::TICK_RATE;

use crate::ports::Ports;
use crate::scribe::Scribe;
use crate::{Clerk, Folders, Limits, Office, Server, Setup, Transport, pages};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// With nobody on, it looks for a hello this often.
const IDLE_NAP: Duration = Duration::from_millis(40);
/// After a longer stall than this the time is lost, and not made up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// On closing, players get this long to take the rest of the recording.
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(8);

/// No more are taken between two ticks, so that a busy console cannot stop the game.
pub const ORDERS_IN_A_TICK: usize = 64;

/// What a running service can be told. Dropping the sender stops it too.
pub enum Order {
    /// See [`Server::start`].
    Start(Vec<Override>),
    /// A line from the console.
    Command(String),
    Stop,
}

/// How to join from one sort of place.
pub struct Way {
    pub audience: &'static str,
    pub invite: Invite,
    /// For a browser, if the server has its client.
    pub page: Option<String>,
}

impl Way {
    pub fn lines(&self) -> Vec<String> {
        let page = self.page.iter().map(|page| format!("{}, in a browser: {page}", self.audience));
        [format!("{}: ph join {}", self.audience, self.invite)].into_iter().chain(page).collect()
    }
}

/// A server with its port and its folder, ready to run.
pub struct Service {
    ports: Ports,
    public: Option<Invite>,
    key: Fingerprint,
    make_server: Box<dyn FnOnce() -> Result<Server> + Send>,
    office: Office,
}

impl Service {
    /// Takes the folder and the port. On a first run it writes the settings and the server's key.
    pub fn open(mut setup: Setup, folders: Folders) -> Result<Self> {
        setup.check()?;
        let (config, warnings): (_, Vec<String>) = (&setup.config, setup.warnings().collect());
        let mut clerk = Clerk::open(folders.clone(), Limits::of(config))?;
        folders.check_nothing_is_lost(setup.is_afresh)?;
        let ports = Ports::open(config)?;
        let lacks_a_page = config.transport != Transport::Udp && !ports.has_a_page();
        let key = clerk.make_what_is_missing()?;
        let (address, secret) = (ports.address, Secret::from_seed(config.seed)?);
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
            if lacks_a_page {
                server.log.info(pages::HOW_TO_GET_IT);
            }
            Ok(server)
        });
        Ok(Self { ports, public, key: fingerprint, make_server, office: Office::open(clerk)? })
    }

    /// Fails as [`open`](Self::open) would, but writes nothing. A server that is running in the folder
    /// is no fault, since it would be stopped first.
    pub fn check(setup: &Setup, folders: &Folders) -> Result<Content> {
        let content = setup.check()?;
        folders.check_nothing_is_lost(setup.is_afresh)?;
        folders.check_the_rest()?;
        if !folders.is_in_use() {
            Ports::check(&setup.config)?;
        }
        Ok(content)
    }

    /// The last is for this machine.
    pub fn ways_in(&self) -> Vec<Way> {
        let bound = self.ports.address.ip();
        let mut ips = vec![bound];
        if bound.is_unspecified() {
            ips = ph_net::interfaces().iter().map(|interface| interface.ip.into()).collect();
            ips.push(Ipv4Addr::LOCALHOST.into());
        }
        let invite = |ip: IpAddr| {
            let audience = match ip {
                _ if ip.is_loopback() => "On this machine",
                _ if ph_net::is_in_the_shared_range(ip) => "Over Tailscale",
                IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => "On your local network",
                _ => "From anywhere",
            };
            (
                audience,
                Invite {
                    address: SocketAddr::new(ip, self.ports.address.port()).to_string(),
                    key: Some(self.key),
                },
            )
        };
        let public = self
            .public
            .clone()
            .map(|public| ("From anywhere", Invite { key: Some(self.key), ..public }));
        let way = |(audience, invite): (_, Invite)| Way {
            audience,
            page: self.ports.has_a_page().then(|| invite.page()),
            invite: if self.ports.has_udp() { invite } else { invite.over_the_web() },
        };
        public.into_iter().chain(ips.into_iter().map(invite)).map(way).collect()
    }

    /// Serves until it is told to stop, and then saves everything. False if it could not.
    pub fn run(self, orders: &Receiver<Order>, log: impl Fn(Level, &str) + Send + 'static) -> bool {
        let Self { mut ports, make_server, office, .. } = self;
        let mut server = match make_server() {
            Ok(server) => server,
            Err(fault) => {
                log(Level::Error, &format!("{fault:#}"));
                return false;
            }
        };
        let mut scribe = Scribe::new(log);
        let (start, mut due) = (Instant::now(), Duration::ZERO);
        let mut tick = |server: &mut Server| {
            due = (due + if server.is_idle() { IDLE_NAP } else { TICK })
                .max(start.elapsed().saturating_sub(MAX_CATCH_UP));
            if let Some(nap) = due.checked_sub(start.elapsed()) {
                // Waking to cold caches is most of a tick's cost, so bots who are alone play a few at a time.
                std::thread::sleep(if server.is_deserted() { nap.max(IDLE_NAP) } else { nap });
            }
            let now = start.elapsed();
            ports.receive(|from, datagram| server.listener.receive(now, from, datagram));
            office.news().for_each(|news| server.hear(news));
            server.tick(now);
            server.listener.outgoing.drain(..).for_each(|(to, datagram)| ports.send(to, datagram));
            server.chores.drain(..).for_each(|chore| office.hand(chore));
            if !server.is_idle() {
                server.tick_times.add(start.elapsed() - now);
            }
            scribe.take(server.log.take());
        };
        while obey(&mut server, orders) {
            tick(&mut server);
        }
        server.close(start.elapsed());
        let closed = Instant::now();
        tick(&mut server);
        while !server.listener.is_flushed() && closed.elapsed() < TIME_TO_SAY_GOODBYE {
            tick(&mut server);
        }
        let (news, is_saved) = office.close();
        news.into_iter().for_each(|news| server.hear(news));
        server.log.info(format!("Closed after {}", server.tick_times));
        scribe.take(server.log.take());
        scribe.finish();
        is_saved
    }
}

/// False once it has been told to stop.
fn obey(server: &mut Server, orders: &Receiver<Order>) -> bool {
    for _ in 0..ORDERS_IN_A_TICK {
        match orders.try_recv() {
            Ok(Order::Start(rules)) => server.start(&rules),
            Ok(Order::Command(line)) => server.console(&line),
            Ok(Order::Stop) | Err(TryRecvError::Disconnected) => return false,
            Err(TryRecvError::Empty) => break,
        }
    }
    !server.is_told_to_stop
}
