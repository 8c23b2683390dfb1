//! Matches that nobody would think to play, each drawn from a seed and checked on every tick.
//!
//! Most seeds run a [`Host`](ph_host::Host) alone, which is quick. The rest run a server, its files and
//! its clients through faults. A seed and a commit repeat any run.

mod alone;
mod coverage;
mod disk;
mod map;
mod networked;
mod secrets;
mod settings;
mod watch;
mod wild;

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow};
use ph_content::Content;
use ph_lockstep::Tick;
use ph_math::Rng;
use ph_record::Recording;
use ph_recording::MatchFormat;
use ph_rules::Name;

pub use coverage::Coverage;
pub use secrets::Secrets;
pub use watch::Watch;

/// A seed that is a multiple of this goes through the network.
pub const NETWORKED_EVERY: u64 = 16;

pub struct Failure {
    pub cause: anyhow::Error,
    /// The match that it happened in, up to that tick. Empty if none had begun.
    pub recording: Vec<u8>,
}

/// One seed's world.
trait Run {
    fn tick(&mut self) -> Result<()>;
    /// The checks that wait for the end.
    fn finish(&mut self) -> Result<Coverage>;
    fn recording(&mut self) -> Vec<u8>;
}

/// Plays so many ticks of what `seed` draws.
pub fn soak(seed: u64, ticks: u32) -> Result<Coverage, Failure> {
    let rng = Rng::from_number(seed);
    let start = || -> Result<Box<dyn Run>> {
        Ok(match seed % NETWORKED_EVERY {
            0 => Box::new(networked::Networked::new(rng, ticks)?),
            _ => Box::new(alone::Alone::new(rng)),
        })
    };
    let mut run = unless_it_panics(start).map_err(|cause| Failure { cause, recording: vec![] })?;
    let play = || (0..ticks).try_for_each(|_| run.tick()).and_then(|()| run.finish());
    unless_it_panics(play).map_err(|cause| Failure {
        cause,
        recording: unless_it_panics(|| Ok(run.recording())).unwrap_or_default(),
    })
}

fn unless_it_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("it panicked, as above")))
}

fn draw_content(rng: &mut Rng) -> Content {
    let map = map::draw(rng);
    // A few draws contradict themselves, with a least above a most.
    std::iter::repeat_with(|| Content::new(map.clone(), &settings::draw(rng)))
        .find_map(Result::ok)
        .expect("the draws never end")
}

fn verify(bytes: &[u8]) -> Result<()> {
    let check = |recording| {
        ph_record::verify::<MatchFormat>(&recording, Tick(0)..=Tick(u32::MAX), NonZeroUsize::MIN)
    };
    Recording::open(Cursor::new(bytes.to_vec())).and_then(check).context("the recording is wrong")
}

fn name(number: u32) -> Name {
    format!("Wild {number}").parse().expect("this is a name")
}

/// Shorthand for the draws that the soak is made of.
trait Draw {
    fn one_in(&mut self, times: u32) -> bool;
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T;
}

impl Draw for Rng {
    fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        self.pick(choices).expect("there is something to choose").clone()
    }
}
