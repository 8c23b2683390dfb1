//! What is counted of a player, and the achievements that follow from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Statistic {
    /// Rounds played
    Played,
    /// Rounds won
    Won,
    /// Rounds as a prop
    AsProp,
    /// Rounds as a hunter
    AsHunter,
    /// Rounds survived
    Survived,
    /// Props found
    Finds,
    /// Most found in a round
    MostFinds,
    /// Times found
    TimesFound,
    /// Disguises
    Disguises,
    /// Taunts
    Taunts,
    /// Forced taunts
    ForcedTaunts,
    /// Furniture hit
    Decoys,
    /// Lost to the furniture
    DecoyDeaths,
    /// Times out
    Deaths,
}

impl Statistic {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

/// Those that are zero are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics(BTreeMap<Statistic, u32>);

impl Statistics {
    pub fn get(&self, which: Statistic) -> u32 {
        self.0.get(&which).copied().unwrap_or(0)
    }

    /// Adds a round's.
    pub fn add(&mut self, more: &Self) {
        more.0.iter().for_each(|(which, count)| self.count(*which, *count));
    }

    pub fn achievements(&self) -> impl Iterator<Item = &'static Achievement> {
        ACHIEVEMENTS.iter().filter(|each| self.get(each.statistic) >= each.goal)
    }

    /// Those that these have and `before` had not.
    pub fn achievements_since(&self, before: &Self) -> impl Iterator<Item = &'static Achievement> {
        self.achievements().filter(|each| before.get(each.statistic) < each.goal)
    }

    pub(crate) fn count(&mut self, which: Statistic, count: u32) {
        if count > 0 {
            let total = self.0.entry(which).or_default();
            *total = if which == Statistic::MostFinds {
                count.max(*total)
            } else {
                total.saturating_add(count)
            };
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Achievement {
    pub title: &'static str,
    pub task: &'static str,
    pub statistic: Statistic,
    pub goal: u32,
    /// Its title and task are not shown until it is earned.
    pub is_secret: bool,
}

const fn achievement(
    title: &'static str,
    task: &'static str,
    statistic: Statistic,
    goal: u32,
) -> Achievement {
    Achievement { title, task, statistic, goal, is_secret: false }
}

pub const ACHIEVEMENTS: &[Achievement] = &[
    achievement("Nothing to see here", "Survive a round as a prop", Statistic::Survived, 1),
    achievement("Part of the furniture", "Survive 25 rounds", Statistic::Survived, 25),
    achievement("That chair blinked", "Find a prop", Statistic::Finds, 1),
    achievement("House clearance", "Find 50 props", Statistic::Finds, 50),
    achievement("Spring clean", "Find 4 props in one round", Statistic::MostFinds, 4),
    achievement("Flat-pack wardrobe", "Put on 100 disguises", Statistic::Disguises, 100),
    achievement("Squeaky hinge", "Taunt 50 times", Statistic::Taunts, 50),
    Achievement {
        is_secret: true,
        ..achievement("The sofa won", "Lose to the furniture", Statistic::DecoyDeaths, 1)
    },
];
