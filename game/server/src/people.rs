//! Everybody whom a server has known.

use std::collections::BTreeMap;

use ph_net::Fingerprint;
use ph_recording::Statistics;
use ph_rules::{Name, Outfit};
use serde::{Deserialize, Serialize};

/// Past this many, a player's oldest name is free again.
const NAMES_KEPT: usize = 5;
/// Past this many, newcomers play but are not remembered, so that strangers cannot fill the disk.
const MOST_PEOPLE: usize = 100_000;
/// No player may look like the server speaking.
const RESERVED: [&str; 4] = ["server", "console", "admin", "prop hunt"];

/// All of a player's file that is not earned by playing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The one that they last played under.
    pub name: Option<Name>,
    /// Those that are kept for them, the latest last.
    pub reserved_names: Vec<Name>,
    /// An admin has chosen their name, whatever they ask for.
    pub is_renamed: bool,
    pub look: Option<Outfit>,
    pub is_muted: bool,
    pub ignores: Vec<Fingerprint>,
}

#[derive(Clone, Debug, Default)]
pub struct Person {
    pub details: Details,
    pub statistics: Statistics,
}

#[derive(Clone, Default)]
pub struct People {
    all: BTreeMap<Fingerprint, Person>,
    /// By the likeness of each name.
    owners: BTreeMap<String, Fingerprint>,
}

/// The same for two names that could be taken for each other, in any letter case or alphabet.
pub(crate) fn likeness(name: &str) -> String {
    unicode_security::skeleton(&name.to_lowercase()).flat_map(char::to_lowercase).collect()
}

impl FromIterator<(Fingerprint, Person)> for People {
    fn from_iter<I: IntoIterator<Item = (Fingerprint, Person)>>(all: I) -> Self {
        let all: BTreeMap<Fingerprint, Person> = all.into_iter().collect();
        let names = all.iter().flat_map(|(id, person)| {
            person.details.reserved_names.iter().map(|name| (likeness(name.as_str()), *id))
        });
        Self { owners: names.collect(), all }
    }
}

impl People {
    pub fn get(&self, id: Fingerprint) -> Option<&Person> {
        self.all.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Fingerprint, &Person)> {
        self.all.iter().map(|(id, person)| (*id, person))
    }

    pub(crate) fn owner_of(&self, name: &str) -> Option<Fingerprint> {
        self.owners.get(&likeness(name)).copied()
    }

    pub(crate) fn is_free_for(&self, name: &Name, id: Fingerprint) -> bool {
        RESERVED.iter().all(|word| likeness(word) != likeness(name.as_str()))
            && self.owner_of(name.as_str()).is_none_or(|owner| owner == id)
    }

    /// Gives the new details if they have changed, for the caller to save.
    pub(crate) fn change(
        &mut self,
        id: Fingerprint,
        change: impl FnOnce(&mut Details),
    ) -> Option<Details> {
        let has_room = self.all.len() < MOST_PEOPLE || self.all.contains_key(&id);
        let details = &mut has_room.then(|| self.all.entry(id).or_default())?.details;
        let before = details.clone();
        change(details);
        before
            .reserved_names
            .iter()
            .for_each(|name| _ = self.owners.remove(&likeness(name.as_str())));
        self.owners.extend(details.reserved_names.iter().map(|name| (likeness(name.as_str()), id)));
        (*details != before).then(|| details.clone())
    }

    /// Gives those that they had, unless they have been forgotten.
    pub(crate) fn set_statistics(
        &mut self,
        id: Fingerprint,
        statistics: Statistics,
    ) -> Option<Statistics> {
        Some(std::mem::replace(&mut self.all.get_mut(&id)?.statistics, statistics))
    }

    pub(crate) fn forget(&mut self, id: Fingerprint) {
        self.all.remove(&id);
        self.owners.retain(|_, owner| *owner != id);
    }
}

impl Details {
    pub(crate) fn take_name(&mut self, name: Name) {
        self.release_name(name.as_str());
        self.reserved_names.push(name);
        self.reserved_names.drain(..self.reserved_names.len().saturating_sub(NAMES_KEPT));
        self.name = Some(name);
    }

    pub(crate) fn release_name(&mut self, name: &str) {
        self.reserved_names.retain(|own| likeness(own.as_str()) != likeness(name));
    }
}

#[test]
fn past_the_limit_a_newcomer_is_not_remembered_and_the_others_still_are() {
    let id = |nth: usize| format!("{nth:032}").parse().unwrap();
    let mut people: People = (0..MOST_PEOPLE).map(|nth| (id(nth), Person::default())).collect();
    let mut mute = |nth| people.change(id(nth), |details| details.is_muted = true).is_some();
    assert_eq!([mute(0), mute(MOST_PEOPLE)], [true, false]);
    assert!(people.get(id(MOST_PEOPLE)).is_none());
}
