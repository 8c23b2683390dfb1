//! Everything that one match is played with.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Library, Map, Override, Problem, PropKind, SettingError, Settings, Taunt, json};

pub(crate) const MAX_KINDS: usize = 4096;
const MAX_SOLIDS_IN_A_PROP: usize = 32;
const MAX_TAUNTS: usize = 256;

/// A match's content. It refers to nothing outside itself, so a recording that holds it opens
/// anywhere, whatever has become of the map's file or the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    pub map: Map,
    /// The kinds that the map places, in order of id.
    pub props: Vec<PropKind>,
    pub taunts: Vec<Taunt>,
    pub settings: Settings,
}

impl Content {
    /// [`Library::content`] with the built-in props and taunts.
    pub fn new(map: Map, overrides: &[Override]) -> Result<Self, SettingError> {
        Library::default().content(map, overrides)
    }

    /// All of it but the sound of an owner's taunts.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("content has only string keys")
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and trusts none of it.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        let content: Self = json::parse(text, |_| {})?;
        content.map.check()?;
        if let Some(key) = content.settings.first_out_of_range() {
            return Err(Problem::new(format_args!("settings.{key}"), "it is out of range"));
        }
        let is_sound = |kind: &PropKind| (1..=MAX_SOLIDS_IN_A_PROP).contains(&kind.solids.len());
        if content.props.len() > MAX_KINDS || !content.props.iter().all(is_sound) {
            let cause =
                format!("at most {MAX_KINDS} kinds, each of 1 to {MAX_SOLIDS_IN_A_PROP} solids");
            return Err(Problem::new("props", cause));
        }
        if !(1..=MAX_TAUNTS).contains(&content.taunts.len()) {
            return Err(Problem::new("taunts", format_args!("there must be 1 to {MAX_TAUNTS}")));
        }
        Ok(content)
    }

    /// Reads the content of a match that was played under other rules, only to show it. A setting
    /// that this build does not take as it stands gets its default.
    pub fn from_json_of_other_rules(text: &str) -> Result<Self, Problem> {
        let mut content: serde_json::Map<String, Value> = json::parse(text, |_| {})?;
        if let Some(Value::Object(settings)) = content.get_mut("settings") {
            settings.retain(|key, value| {
                let alone = Settings::deserialize(json!({key: value}));
                alone.is_ok_and(|alone| alone.first_out_of_range().is_none())
            });
        }
        Self::from_json(&Value::Object(content).to_string())
    }

    /// The place in [`props`](Self::props) of the kind with this id.
    pub fn kind_index(&self, id: &str) -> Option<usize> {
        self.props.binary_search_by(|kind| kind.id.as_str().cmp(id)).ok()
    }
}
