//! What the fuzz targets share. Each target writes its own first inputs, so none is kept here.
//! `docs/testing.md` says how to run them.

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use ph_content::{Content, Override, parse_map};
use ph_host::{Archive, Secret};
use ph_net::{Address, Fingerprint, Keypair, PeerEvent};
use ph_protocol::{Join, ToHost, encode};
use ph_rules::TICK_RATE;
use ph_server::{Server, Setup};

pub const YARD: &str = include_str!("../../../golden/yard.json");
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// Parts one step of an input from the next. Unlike a length, it survives a change to a step.
const BETWEEN_STEPS: &[u8; 3] = b"\xff\xfe\xfd";
const MOST_STEPS: usize = 64;

pub static KEY: LazyLock<Keypair> = LazyLock::new(Keypair::generate);
/// A small map, on which a round starts at once and is soon over.
pub static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let quick =
        ["warmup_seconds", "hide_seconds", "minimum_players"].map(|key| Override::new(key, 0));
    let settings =
        [&quick[..], &[Override::new("round_seconds", 1), Override::new("preset", "party")]];
    Content::new(parse_map(YARD).unwrap().map, &settings.concat()).unwrap()
});

/// Puts sound inputs into a target's corpus, for the fuzzer to start from.
pub fn sow(target: &str, seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (nth, seed) in seeds.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{nth}")), seed).unwrap();
    }
}

/// Each step's first byte, which says what to do, and the rest of it.
pub fn steps(mut input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let next = move || {
        let (&kind, rest) = input.split_first()?;
        let end = rest.windows(BETWEEN_STEPS.len()).position(|bytes| bytes == BETWEEN_STEPS);
        input = end.map_or(&[], |end| &rest[end + BETWEEN_STEPS.len()..]);
        Some((kind, &rest[..end.unwrap_or(rest.len())]))
    };
    std::iter::from_fn(next).take(MOST_STEPS)
}

/// Undoes [`steps`].
pub fn input_of(steps: impl IntoIterator<Item = (u8, Vec<u8>)>) -> Vec<u8> {
    steps
        .into_iter()
        .flat_map(|(kind, bytes)| [&[kind], &bytes[..], BETWEEN_STEPS].concat())
        .collect()
}

pub fn address(port: u8) -> Address {
    Address::Udp((Ipv4Addr::LOCALHOST, port.into()).into())
}

/// A server in a round, whose peers 0 and 1 are playing and whose peer 2 has only connected. Peer 0 is
/// an admin. They have no links, so that no time goes on keys.
pub struct Table {
    pub server: Server,
    now: Duration,
}

impl Default for Table {
    fn default() -> Self {
        let key = |peer: u8| format!("{:032}", peer + 1).parse::<Fingerprint>().unwrap();
        let setup = Setup { owner: Some(key(0)), ..Setup::playing(&CONTENT) };
        let server =
            Server::new(setup, KEY.clone(), Secret::from_number(1), Archive::unthreaded(None));
        let mut table = Self { server: server.unwrap(), now: Duration::ZERO };
        (0..3).for_each(|peer| table.hear(peer, PeerEvent::Connected(key(peer))));
        for (peer, name) in (0..).zip(["Ann", "Bob Lee"]) {
            let join = ToHost::Join(Join::new(name.parse().unwrap()));
            table.hear(peer, PeerEvent::Message(encode(&join)));
        }
        table
    }
}

impl Table {
    /// Plays a tick in which this happens. The clock runs fast, so that nothing is refused for its pace.
    pub fn hear(&mut self, peer: u8, event: PeerEvent) {
        self.server.listener.events.push((address(peer), event));
        self.now += 16 * TICK;
        self.server.tick(self.now);
    }
}
