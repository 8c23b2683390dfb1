//! The props and taunts that a host has to make its matches from.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Content, Map, Override, PropKind, SettingError, Settings, Taunt, catalogue, taunt};

/// The built-in props and taunts, and any that an owner has added.
#[derive(Clone, Debug)]
pub struct Library {
    /// These hide any built-in prop of the same id.
    added_props: BTreeMap<String, PropKind>,
    taunts: Vec<Taunt>,
}

/// Why a taunt was not removed or renamed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TauntError {
    #[error("there is no taunt {title:?}{hint}")]
    Unknown { title: String, hint: String },
    #[error("{0:?} is kept, since a prop that is forced to taunt needs at least one")]
    Last(String),
    #[error("{0:?} is the title of another taunt")]
    Taken(String),
}

impl Default for Library {
    fn default() -> Self {
        Self { added_props: BTreeMap::new(), taunts: taunt::built_in() }
    }
}

impl Library {
    pub fn prop(&self, id: &str) -> Option<&PropKind> {
        self.added_props.get(id).or_else(|| catalogue().get(id))
    }

    /// In order of id.
    pub fn props(&self) -> impl Iterator<Item = &PropKind> {
        catalogue().iter().chain(&self.added_props).collect::<BTreeMap<_, _>>().into_values()
    }

    pub fn taunts(&self) -> &[Taunt] {
        &self.taunts
    }

    /// It takes the place of any with the same id.
    pub fn add_prop(&mut self, kind: PropKind) {
        self.added_props.insert(kind.id.clone(), kind);
    }

    /// It takes the place of any with the same title, in any letter case, and otherwise goes last.
    pub fn add_taunt(&mut self, taunt: Taunt) {
        match self.place_of_taunt(&taunt.title) {
            Ok(place) => self.taunts[place] = taunt,
            Err(_) => self.taunts.push(taunt),
        }
    }

    pub fn remove_taunt(&mut self, title: &str) -> Result<(), TauntError> {
        let place = self.place_of_taunt(title)?;
        if self.taunts.len() == 1 {
            return Err(TauntError::Last(title.into()));
        }
        self.taunts.remove(place);
        Ok(())
    }

    /// It keeps its place and its sound.
    pub fn rename_taunt(&mut self, title: &str, new: &str) -> Result<(), TauntError> {
        let place = self.place_of_taunt(title)?;
        let taunt = &self.taunts[place];
        // A built-in sound is found by its title, and only failing that by its length.
        let would_sound_as = |other: &Taunt| {
            taunt.clip.is_none() && other.is_called(new) && other.seconds != taunt.seconds
        };
        if self.place_of_taunt(new).is_ok_and(|other| other != place)
            || taunt::built_in().iter().any(would_sound_as)
        {
            return Err(TauntError::Taken(new.into()));
        }
        self.taunts[place].title = new.into();
        Ok(())
    }

    fn place_of_taunt(&self, title: &str) -> Result<usize, TauntError> {
        self.taunts.iter().position(|taunt| taunt.is_called(title)).ok_or_else(|| {
            let hint = crate::hint(title, self.taunts.iter().map(|taunt| taunt.title.as_str()));
            TauntError::Unknown { title: title.into(), hint }
        })
    }

    /// The content for a map. An override wins over the map's value, and that over the default.
    pub fn content(&self, map: Map, overrides: &[Override]) -> Result<Content, SettingError> {
        let settings = Settings::with(
            map.overrides().map(|(_, value)| value).chain(overrides.iter().cloned()),
        )?;
        if let Some(id) = settings.banned_props.iter().find(|id| self.prop(id).is_none()) {
            let ids = self.props().map(|kind| kind.id.as_str());
            let hint = crate::hint(id, ids);
            return Err(SettingError::UnknownProp { id: id.clone(), hint });
        }
        let ids: BTreeSet<&String> = map.props.iter().map(|placed| &placed.id).collect();
        let props = ids.into_iter().filter_map(|id| self.prop(id).cloned()).collect();
        Ok(Content { map, props, taunts: self.taunts.clone(), settings })
    }
}
