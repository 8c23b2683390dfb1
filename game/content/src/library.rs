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
        let title = taunt.title.to_lowercase();
        match self.taunts.iter_mut().find(|known| known.title.to_lowercase() == title) {
            Some(known) => *known = taunt,
            None => self.taunts.push(taunt),
        }
    }

    /// The content for a map. An override wins over the map's value, and that over the default.
    pub fn content(&self, map: Map, overrides: &[Override]) -> Result<Content, SettingError> {
        let settings = Settings::with(
            map.overrides().map(|(_, value)| value).chain(overrides.iter().cloned()),
        )?;
        if let Some(id) = settings.banned_props.iter().find(|id| self.prop(id).is_none()) {
            let ids = self.props().map(|kind| kind.id.as_str());
            let nearest = crate::nearest(id, ids).into();
            return Err(SettingError::UnknownProp { id: id.clone(), nearest });
        }
        let ids: BTreeSet<&String> = map.props.iter().map(|placed| &placed.id).collect();
        let props = ids.into_iter().filter_map(|id| self.prop(id).cloned()).collect();
        Ok(Content { map, props, taunts: self.taunts.clone(), settings })
    }
}
