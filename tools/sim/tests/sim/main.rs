//! The real server and real clients, on a virtual clock.

mod coming_and_going;
mod community;
mod crowds;
mod following;
mod hulls;
mod own_content;
mod party;
mod secrets;
mod soak;
mod streams;

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::time::Duration;

use ph_content::{Content, DEFAULT_MAP, Override, load_map};
use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_net::{Conditions, Keypair};
use ph_protocol::Join;
use ph_record::Recording;
use ph_recording::MatchFormat;
use ph_rules::*;
use ph_server::Setup;
use ph_sim::{BotPlayer, Network};

const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json");

fn conditions(rtt_ms: u64, jitter_ms: u64, loss: f64) -> Conditions {
    let [delay, jitter] = [rtt_ms / 2, jitter_ms].map(Duration::from_millis);
    Conditions { delay, jitter, loss, duplication: loss / 5.0 }
}

fn content(map: &str, settings: &str) -> Content {
    let all = "minimum_players=0 warmup_seconds=2 intermission_seconds=1"
        .split(' ')
        .chain(settings.split_whitespace());
    let overrides: Vec<Override> = all.map(|text| text.parse().unwrap()).collect();
    Content::new(load_map(map.as_ref()).unwrap().map, &overrides).unwrap()
}

/// A server with no files, and nobody on yet.
fn serve(
    content: &Content,
    each_way: Conditions,
    seed: u64,
    change: impl FnOnce(&mut Setup),
) -> Network {
    let mut setup = Setup::playing(content);
    change(&mut setup);
    Network::new(setup, None, each_way, seed).unwrap()
}

/// A network with a client for each wish.
fn network(map: &str, settings: &str, each_way: Conditions, seed: u64, wishes: &[Wish]) -> Network {
    let mut network = serve(&content(map, settings), each_way, seed, |_| {});
    for (nth, wish) in wishes.iter().enumerate() {
        network.connect(Keypair::generate(), Join { wish: *wish, ..BotPlayer::join(nth) });
    }
    network
}

fn wait(network: &mut Network, ticks: u32) {
    (0..ticks).for_each(|_| network.tick(|_, _, _| None));
}

fn state(network: &Network) -> &State {
    network.server.host().unwrap().state()
}

fn wait_for(network: &mut Network, phase: Phase) {
    let is_there =
        |network: &Network| network.server.host().is_some_and(|host| host.state().phase == phase);
    assert!((0..6000).any(|_| (wait(network, 1), is_there(network)).1), "{phase:?} never came");
}

fn player(network: &Network, nth: usize) -> &Player {
    state(network).players.iter().find(|player| player.name == BotPlayer::join(nth).name).unwrap()
}

fn verified(bytes: &[u8]) -> Recording {
    let recording = Recording::open(Cursor::new(bytes.to_vec())).unwrap();
    ph_record::verify::<MatchFormat>(&recording, Tick(0)..=Tick(u32::MAX), NonZeroUsize::MIN)
        .unwrap();
    recording
}
