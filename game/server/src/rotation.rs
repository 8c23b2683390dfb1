//! Which map is next.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use ph_math::Rng;
use ph_net::Fingerprint;

const MOST_CHOICES: usize = 5;

pub(crate) struct Poll {
    pub choices: Vec<String>,
    /// Each is a place among the choices.
    pub votes: BTreeMap<Fingerprint, usize>,
    /// Without this it stays open until the match is over.
    pub closes: Option<Duration>,
}

#[derive(Default)]
pub(crate) struct Rotation {
    /// The next first.
    order: VecDeque<String>,
    pub nominations: Vec<(Fingerprint, String)>,
    /// Those who have asked for a vote now.
    pub restless: BTreeSet<Fingerprint>,
    pub poll: Option<Poll>,
}

impl Poll {
    pub(crate) fn votes_for(&self, choice: usize) -> usize {
        self.votes.values().filter(|vote| **vote == choice).count()
    }
}

impl Rotation {
    /// Any vote is called off, since it may name maps that have gone.
    pub(crate) fn new(mut maps: Vec<String>, shuffle: Option<Rng>) -> Self {
        if let Some(mut rng) = shuffle {
            rng.shuffle(&mut maps);
        }
        Self { order: maps.into(), ..Self::default() }
    }

    pub(crate) fn maps(&self) -> impl Iterator<Item = &String> {
        self.order.iter()
    }

    /// A map has begun, and goes to the back.
    pub(crate) fn begin(&mut self, id: &str) {
        if let Some(map) =
            self.order.iter().position(|own| own == id).and_then(|place| self.order.remove(place))
        {
            self.order.push_back(map);
        }
        *self = Self { order: std::mem::take(&mut self.order), ..Self::default() };
    }

    /// The nominated maps, and then those that are next anyway. False if there is no other map.
    pub(crate) fn open_poll(&mut self, present: &str) -> bool {
        let mut seen = BTreeSet::from([present]);
        let maps = self.nominations.iter().map(|(_, id)| id).chain(&self.order);
        let choices: Vec<String> =
            maps.filter(|id| seen.insert(id)).take(MOST_CHOICES).cloned().collect();
        if self.poll.is_none() && !choices.is_empty() {
            self.poll = Some(Poll { choices, votes: BTreeMap::new(), closes: None });
        }
        self.poll.is_some()
    }

    /// The map with the most votes. A tie goes to the earlier choice.
    pub(crate) fn next(&self) -> Option<&String> {
        let winner = self.poll.as_ref().and_then(|poll| {
            Some(
                &poll.choices
                    [(0..poll.choices.len()).rev().max_by_key(|choice| poll.votes_for(*choice))?],
            )
        });
        winner.or(self.order.front())
    }

    pub(crate) fn forget(&mut self, player: Fingerprint) {
        self.nominations.retain(|(who, _)| *who != player);
        self.restless.remove(&player);
        if let Some(poll) = &mut self.poll {
            poll.votes.remove(&player);
        }
    }
}
