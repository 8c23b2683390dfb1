//! How long each disguise was worn in a round's seek, and which one each find counts against.

use std::collections::{BTreeMap, BTreeSet};

use ph_lockstep::Tick;
use ph_rules::{Cause, Event, KindId, PlayerId, TICK_RATE, What};

/// A prop who has not been hit for longer than this has got away.
const CHASE_TICKS: u32 = 10 * TICK_RATE;

#[derive(Clone, Copy, Default)]
pub(super) struct Wearing {
    /// By how many props.
    pub times: u32,
    pub ticks: u64,
    pub finds: u32,
}

/// It goes by the events, since a disguise may be put on and lost between two looks at the track.
#[derive(Default)]
pub(super) struct Disguises {
    pub kinds: BTreeMap<KindId, Wearing>,
    /// Finds of props who wore nothing in the seek.
    pub undisguised_finds: u32,
    wearers: BTreeMap<PlayerId, Wearer>,
    /// A bot's, until the player who takes it over spawns.
    handed_over: Option<Wearer>,
    seek_started: Option<Tick>,
}

#[derive(Default)]
struct Wearer {
    /// What is on, and since when.
    wears: Option<(KindId, Tick)>,
    has_worn: BTreeSet<KindId>,
    last_worn: Option<KindId>,
    last_hit: Tick,
    /// The first disguise that was hit in the present chase.
    seen_through: Option<KindId>,
}

impl Disguises {
    pub(super) fn note(&mut self, now: Tick, event: &Event) {
        match (event.what, event.player) {
            (What::SeekStarted, _) => self.seek_started = Some(now),
            (What::RoundEnded { .. }, _) => {
                let players: Vec<PlayerId> = self.wearers.keys().copied().collect();
                for player in players {
                    self.take_off(player, now);
                }
            }
            (What::TookOver { bot }, _) => self.handed_over = self.wearers.remove(&bot),
            (What::Spawned { .. }, Some(player)) => {
                self.take_off(player, now);
                self.wearers.insert(player, self.handed_over.take().unwrap_or_default());
            }
            (What::Disguised { kind, .. }, Some(player)) => {
                self.take_off(player, now);
                self.wearers.entry(player).and_modify(|wearer| wearer.wears = Some((kind, now)));
            }
            (What::ShowedFace { .. }, Some(player)) => self.take_off(player, now),
            (What::Hurt { .. }, Some(player)) => {
                self.wearers.entry(player).and_modify(|wearer| wearer.hit(now));
            }
            (What::Out { cause, .. }, Some(player)) => {
                self.take_off(player, now);
                let wearer = self.wearers.remove(&player).unwrap_or_default();
                match (cause, wearer.seen_through.or(wearer.last_worn)) {
                    (Cause::Found, Some(kind)) => self.kinds.entry(kind).or_default().finds += 1,
                    (Cause::Found, None) => self.undisguised_finds += 1,
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn take_off(&mut self, player: PlayerId, now: Tick) {
        if let Some(wearer) = self.wearers.get_mut(&player)
            && let Some((kind, since)) = wearer.wears.take()
            && let Some(seek) = self.seek_started
        {
            let wearing = self.kinds.entry(kind).or_default();
            wearing.times += u32::from(wearer.has_worn.insert(kind));
            wearing.ticks += u64::from(now.since(since.max(seek)));
            wearer.last_worn = Some(kind);
        }
    }
}

impl Wearer {
    /// A prop who is hit often changes shape to run, but it was the first disguise that failed.
    fn hit(&mut self, now: Tick) {
        let earlier = self.seen_through.filter(|_| now.since(self.last_hit) <= CHASE_TICKS);
        self.seen_through = earlier.or(self.wears.map(|(kind, _)| kind));
        self.last_hit = now;
    }
}
