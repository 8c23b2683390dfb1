//! A server and its clients, with no socket between them.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ph_host::{Archive, Secret};
use ph_net::{Address, Carrier, Conditions, Keypair, MAX_DATAGRAM_BYTES, Weather};
use ph_player::{Client, Happening};
use ph_protocol::ToHost;
use ph_rules::{Arena, Controls, TICK_RATE, View};
use ph_server::{Chore, Clerk, Folders, Limits, News, Server, Setup};

/// Clients run a frame at each step, so they are not in phase with the server's ticks.
const STEPS_PER_TICK: u32 = 3;

/// One client, and what has come to it.
pub struct Node {
    pub client: Client,
    pub arena: Option<Arc<Arena>>,
    /// Its copy of each match's recording.
    pub recordings: Vec<Vec<u8>>,
    /// The last that was sent ahead of a recording.
    pub excerpt: Vec<u8>,
    /// Unexplained corrections.
    pub faults: Vec<String>,
    /// Whether it runs at all. Clearing this is pulling its plug.
    pub is_on: bool,
    carrier: Carrier,
}

pub struct Network {
    pub server: Server,
    clerk: Option<Clerk>,
    pub nodes: Vec<Node>,
    /// To the server, by sender, and from it, by receiver.
    pub up: Weather<(usize, Vec<u8>)>,
    pub down: Weather<(usize, Vec<u8>)>,
    /// That of the clients who connect from now on. The weather is the same for either.
    pub carrier: Carrier,
    steps: u32,
}

impl Network {
    /// With `folders` the server keeps its files there, and knows the people who are in them.
    pub fn new(
        mut setup: Setup,
        folders: Option<Folders>,
        each_way: Conditions,
        seed: u64,
    ) -> Result<Self> {
        let archive = Archive::unthreaded(folders.as_ref().map(|folders| folders.replays.clone()));
        let clerk =
            folders.map(|folders| Clerk::open(folders, Limits::of(&setup.config))).transpose()?;
        setup.people = clerk.as_ref().map_or(setup.people, Clerk::people);
        Ok(Self {
            server: Server::new(setup, Keypair::generate(), Secret::from_number(seed), archive)?,
            clerk,
            nodes: Vec::new(),
            up: Weather::new(each_way, seed),
            down: Weather::new(each_way, !seed),
            carrier: Carrier::Udp,
            steps: 0,
        })
    }

    pub fn now(&self) -> Duration {
        Duration::from_secs(self.steps.into()) / (TICK_RATE * STEPS_PER_TICK)
    }

    /// Starts a client, and gives its place among the nodes.
    pub fn connect(&mut self, key: Keypair, greeting: impl Into<ToHost>) -> usize {
        let client = Client::new(key, self.carrier, None, greeting, self.now());
        self.nodes.push(Node {
            client,
            arena: None,
            recordings: Vec::new(),
            excerpt: Vec::new(),
            faults: Vec::new(),
            is_on: true,
            carrier: self.carrier,
        });
        self.nodes.len() - 1
    }

    /// One tick of the server. `controls` is asked for each client's, with its place, its arena and
    /// the view before.
    pub fn tick(
        &mut self,
        mut controls: impl FnMut(usize, &Arc<Arena>, &View) -> Option<Controls>,
    ) {
        for _ in 0..STEPS_PER_TICK {
            self.steps += 1;
            self.step_clients(&mut controls);
        }
        let now = self.now();
        while let Some((node, datagram)) = self.up.arrival(now) {
            let from = match self.nodes.get(node).map(|node| node.carrier) {
                Some(Carrier::Stream) => {
                    Address::Stream { ip: Ipv4Addr::LOCALHOST.into(), number: node as u64 }
                }
                _ => Address::Udp((Ipv4Addr::LOCALHOST, node as u16).into()),
            };
            self.server.listener.receive(now, from, &datagram);
        }
        self.server.tick(now);
        self.do_chores();
        for (to, datagram) in self.server.listener.outgoing.drain(..) {
            assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
            let node = match to {
                Address::Udp(socket) => socket.port().into(),
                Address::Stream { number, .. } => number as usize,
            };
            self.down.send(now, (node, datagram));
        }
    }

    pub(crate) fn do_chores(&mut self) {
        for chore in std::mem::take(&mut self.server.chores) {
            let news = match (&mut self.clerk, chore) {
                (Some(clerk), chore) => clerk.work(chore),
                (None, Chore::Confirm(reply)) => vec![News::Confirmed(reply, None)],
                (None, _) => Vec::new(),
            };
            news.into_iter().for_each(|news| self.server.hear(news));
        }
    }

    fn step_clients(
        &mut self,
        controls: &mut impl FnMut(usize, &Arc<Arena>, &View) -> Option<Controls>,
    ) {
        let now = self.now();
        while let Some((node, datagram)) = self.down.arrival(now) {
            if let Some(node) = self.nodes.get_mut(node).filter(|node| node.is_on) {
                node.client.receive(now, &datagram);
            }
        }
        for (place, node) in self.nodes.iter_mut().enumerate().filter(|(_, node)| node.is_on) {
            node.take_happenings();
            node.client.advance(now, |view| controls(place, node.arena.as_ref()?, view));
            node.client.views.clear();
            node.client
                .outgoing
                .drain(..)
                .for_each(|datagram| self.up.send(now, (place, datagram)));
        }
    }
}

impl Node {
    fn take_happenings(&mut self) {
        for happening in std::mem::take(&mut self.client.happenings) {
            match happening {
                Happening::Needs(_) => {
                    self.recordings.push(Vec::new());
                    self.client.offer_content(None);
                }
                Happening::MatchBegan(arena) => self.arena = Some(arena),
                Happening::Recording(bytes) => {
                    if let Some(copy) = self.recordings.last_mut() {
                        copy.extend(bytes);
                    }
                }
                Happening::NextRecording => self.recordings.push(Vec::new()),
                Happening::Unexplained(details) => self.faults.push(details),
                Happening::Excerpt(bytes) => self.excerpt = bytes,
                Happening::Fetched(..) => {}
            }
        }
    }
}
