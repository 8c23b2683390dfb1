//! A round's statistics, from its events in the track. There is no other way to earn any.

use std::collections::BTreeMap;

use ph_content::Winner;
use ph_record::{Error, Recording};
use ph_rules::PlayerId;
use serde::Deserialize;

use crate::Statistic::*;
use crate::{RoundSummary, Statistics};

/// The track's events as this file needs them. They are its own types, not the rules'.
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Deed {
    Spawned {
        side: Winner,
    },
    TookOver,
    Dropped,
    Returned,
    Joined,
    Left,
    Disguised,
    Taunted {
        is_forced: bool,
    },
    #[serde(alias = "popped")]
    Decoy,
    Out {
        cause: String,
        by: Option<PlayerId>,
    },
}

#[derive(Default)]
struct Part {
    /// The side that they began on, and the one that they ended on.
    sides: Option<(Winner, Winner)>,
    is_away: bool,
    /// They came late, into a bot's body.
    took_over: bool,
    counts: Statistics,
}

/// For everybody who had a life in the round. A round that was not finished gives nothing.
///
/// Whoever leaves has played the round and gone out of it, and whoever is away at its end has neither
/// won nor survived it. So leaving earns nothing and dodges nothing. Nor does an admin's respawn: a prop
/// who has been out has not survived, and is only one find. Whoever has been found makes no finds.
pub fn tally(
    recording: &Recording,
    round: &RoundSummary,
) -> Result<BTreeMap<PlayerId, Statistics>, Error> {
    let (Some(winner), Some(end)) = (round.winner, round.result_tick) else {
        return Ok(BTreeMap::new());
    };
    let (ticks, mut parts) = (round.first_tick..=end, BTreeMap::<PlayerId, Part>::new());
    let mut has_begun = false;
    for entry in recording.chunks_of(&ticks) {
        for note in recording.notes(entry)?.into_iter().filter(|note| ticks.contains(&note.tick)) {
            // A player who joins on the round's first tick is first given a body in the warm-up.
            has_begun |= note.event["event"] == "round_started";
            if let (true, Ok(player), Ok(deed)) = (
                has_begun,
                PlayerId::deserialize(&note.event["player"]),
                Deed::deserialize(&note.event),
            ) {
                if let Deed::Out { by: Some(finder), cause } = &deed
                    && cause == "found"
                    && parts.get(finder).is_none_or(|part| part.counts.get(TimesFound) == 0)
                    && parts.get(&player).is_none_or(|part| part.counts.get(TimesFound) == 0)
                {
                    parts.entry(*finder).or_default().counts.count(Finds, 1);
                }
                parts.entry(player).or_default().take(deed);
            }
        }
    }
    Ok(parts
        .into_iter()
        .filter_map(|(player, part)| Some((player, part.sum_up(winner)?)))
        .collect())
}

impl Part {
    fn take(&mut self, deed: Deed) {
        match deed {
            Deed::Spawned { side } => {
                self.sides = Some((self.sides.map_or(side, |(first, _)| first), side))
            }
            Deed::TookOver => self.took_over = true,
            Deed::Dropped | Deed::Left => self.is_away = true,
            Deed::Returned | Deed::Joined => self.is_away = false,
            Deed::Disguised => self.counts.count(Disguises, 1),
            Deed::Taunted { is_forced } => {
                self.counts.count(if is_forced { ForcedTaunts } else { Taunts }, 1)
            }
            Deed::Decoy => self.counts.count(Decoys, 1),
            Deed::Out { cause, .. } => {
                self.counts.count(Deaths, 1);
                self.counts.count(TimesFound, (cause == "found").into());
                self.counts.count(DecoyDeaths, (cause == "decoy").into());
            }
        }
    }

    fn sum_up(mut self, winner: Winner) -> Option<Statistics> {
        let (first, last) = self.sides?;
        let has_survived = last == Winner::Props
            && self.counts.get(Deaths) == 0
            && !self.is_away
            && !self.took_over;
        self.counts.count(Played, 1);
        self.counts.count(if first == Winner::Props { AsProp } else { AsHunter }, 1);
        self.counts.count(Won, (first == winner && last == winner && !self.is_away).into());
        self.counts.count(Survived, has_survived.into());
        self.counts.count(MostFinds, self.counts.get(Finds));
        Some(self.counts)
    }
}
