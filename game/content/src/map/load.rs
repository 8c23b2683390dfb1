//! From a name or a file to a checked map.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use ph_math::Fx;
use serde::{Deserialize, de::IgnoredAny};

use super::{Map, Material, check};
use crate::{Library, Problem, TextError, json, plain, read_text};

pub const DEFAULT_MAP: &str = "ph_practice";
const BUILT_IN: [(&str, &str); 6] = [
    (DEFAULT_MAP, include_str!("../../assets/maps/ph_practice.json")),
    ("ph_home", include_str!("../../assets/maps/ph_home.json")),
    ("ph_office", include_str!("../../assets/maps/ph_office.json")),
    ("ph_academy", include_str!("../../assets/maps/ph_academy.json")),
    ("ph_camp", include_str!("../../assets/maps/ph_camp.json")),
    ("ph_market", include_str!("../../assets/maps/ph_market.json")),
];
const MAX_MEGABYTES: u64 = 32;

/// A map that can be played, and what was left out of it.
#[derive(Debug)]
pub struct LoadedMap {
    pub map: Map,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    #[error("{0}: there is no such file, and the built-in maps are: {ids}", ids = built_in_maps().collect::<Vec<_>>().join(", "))]
    Unknown(String),
    #[error("{0}: this is a plan, and not a built map")]
    Plan(String),
    #[error("{0}: {1}")]
    Unreadable(String, TextError),
    #[error("{0}: {1}")]
    Refused(String, Problem),
}

pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().map(|(id, _)| id)
}

/// [`Library::load_map`] with the built-in props.
pub fn load_map(id_or_path: &Path) -> Result<LoadedMap, MapError> {
    Library::default().load_map(id_or_path)
}

/// [`Library::parse_map`] with the built-in props.
pub fn parse_map(text: &str) -> Result<LoadedMap, Problem> {
    Library::default().parse_map(text)
}

impl Library {
    /// Loads a built-in map by its id, or any other from its file.
    pub fn load_map(&self, id_or_path: &Path) -> Result<LoadedMap, MapError> {
        let name = plain(&id_or_path.to_string_lossy());
        let parsed = match BUILT_IN.iter().find(|(id, _)| *id == name) {
            Some((_, text)) => self.parse_map(text),
            None => match read_text(id_or_path, MAX_MEGABYTES) {
                Ok(text) if is_a_plan(id_or_path, &text) => return Err(MapError::Plan(name)),
                Ok(text) => self.parse_map(&text),
                Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => {
                    return Err(MapError::Unknown(name));
                }
                Err(error) => return Err(MapError::Unreadable(name, error)),
            },
        };
        parsed.map_err(|problem| MapError::Refused(name, problem))
    }

    /// Props that this library does not have are left out, with a warning.
    pub fn parse_map(&self, text: &str) -> Result<LoadedMap, Problem> {
        parse(text, |id| self.prop(id).is_some())
    }
}

/// By its extension or its `map` line, since editors add `.txt` unasked.
fn is_a_plan(path: &Path, text: &str) -> bool {
    let is_named_so = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("plan"));
    let has_a_map_line = || text.lines().any(|line| line.split_whitespace().next() == Some("map"));
    !text.trim_start().starts_with('{') && (is_named_so || has_a_map_line())
}

/// Read first and alone, since a later format may differ in everything else.
#[derive(Deserialize)]
#[serde(expecting = "a map, which is a JSON object")]
struct Label {
    format: Fx,
    kind: String,
}

/// Enough to refuse a huge map before it is built, and to name unknown materials.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    boxes: Vec<BoxOutline>,
    props: Vec<IgnoredAny>,
    lights: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a box: an object with `at` and `size`")]
struct BoxOutline {
    mat: Option<Box<str>>,
}

fn parse(text: &str, is_known: impl Fn(&str) -> bool) -> Result<LoadedMap, Problem> {
    let label: Label = json::parse(text, |_| {})?;
    check::format_and_kind(label.format, &label.kind)?;
    let outline: Outline = json::parse(text, |_| {})?;
    check::counts(outline.boxes.len(), outline.props.len(), outline.lights.len())?;

    let mut warnings = Warnings::default();
    let mut map: Map = json::parse(text, |path| {
        if let serde_ignored::Path::Map { key, .. } = &path {
            warnings.add(format!("the unknown key {key:?} is ignored"), || place(&path));
        }
    })?;
    map.check()?;

    for (index, name) in
        outline.boxes.iter().enumerate().filter_map(|(i, each)| Some((i, each.mat.as_ref()?)))
    {
        if !Material::is_known(name) {
            warnings.add(format!("the unknown material {name:?} is drawn as flat"), || {
                format!("boxes[{index}].mat")
            });
        }
    }
    for (index, placed) in map.props.iter().enumerate().filter(|(_, placed)| !is_known(&placed.id))
    {
        warnings.add(format!("the unknown prop {:?} is left out", placed.id), || {
            format!("props[{index}].id")
        });
    }
    if map.environment.is_sun_down() && map.environment.sun_energy > Fx::ZERO {
        let cause = "the sun is below the horizon and gives no light; a pitch of -90 is overhead";
        warnings.add(cause.into(), || "environment.sun_pitch".into());
    }
    map.props.retain(|placed| is_known(&placed.id));
    Ok(LoadedMap { map, warnings: warnings.into_list() })
}

fn place(path: &serde_ignored::Path) -> String {
    match path {
        serde_ignored::Path::Seq { parent, index } => format!("{}[{index}]", place(parent)),
        serde_ignored::Path::Map { parent: serde_ignored::Path::Root, key } => key.clone(),
        serde_ignored::Path::Map { parent, key } => format!("{}.{key}", place(parent)),
        other => other.to_string(),
    }
}

/// One warning for each cause, with its first place and how often it came up.
#[derive(Default)]
struct Warnings(BTreeMap<String, (String, usize)>);

impl Warnings {
    fn add(&mut self, cause: String, place: impl FnOnce() -> String) {
        self.0.entry(cause).or_insert_with(|| (place(), 0)).1 += 1;
    }

    fn into_list(self) -> Vec<Problem> {
        let problem = |(cause, (place, count))| match count {
            1 => Problem::new(place, cause),
            _ => Problem::new(format_args!("{place} and {} more", count - 1), cause),
        };
        self.0.into_iter().map(problem).collect()
    }
}
