//! Scenes: a few lines that say who does what, and what must come of it. See `docs/golden.md`.

mod actor;
mod line;
mod pattern;
mod stage;
mod target;

use std::path::Path;

use anyhow::{Context, Result, bail};
use ph_cli::name_of;
use ph_content::{DEFAULT_MAP, Override, built_in_maps, read_text};
use ph_host::{Host, MatchOptions, Secret};

use line::{Line, Step};
use stage::Stage;

const MAX_MEGABYTES: u64 = 1;
/// What a scene starts from, so that it has no bots and no waiting unless it asks for them.
const QUICK_START: [(&str, u32); 4] = [
    ("minimum_players", 0),
    ("warmup_seconds", 0),
    ("intermission_seconds", 1),
    ("rounds_per_map", 1),
];

/// A scene did not go as it says it must.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Unmet(String);

pub(crate) struct Scene {
    name: String,
    options: MatchOptions,
    seed: u64,
    /// Each with its line's number.
    steps: Vec<(usize, Step)>,
}

impl Scene {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let text = read_text(path, MAX_MEGABYTES).context(name.clone())?;
        let set = QUICK_START.map(|(key, value)| Override::new(key, value)).into();
        let options = MatchOptions { map: DEFAULT_MAP.into(), set, folder: None };
        let mut scene = Self { name, options, seed: 0, steps: Vec::new() };
        for (number, text) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let place = format!("{}, line {number}", scene.name);
            match line::parse(text).context(place.clone())? {
                Line::Blank => {}
                Line::Step(step) => scene.steps.push((number, step)),
                _ if !scene.steps.is_empty() => {
                    bail!("{place}: map, set and seed must come before everything else")
                }
                Line::Map(map) if built_in_maps().any(|id| id == map) => {
                    scene.options.map = map.into()
                }
                Line::Map(map) => scene.options.map = path.with_file_name(map),
                Line::Set(overrides) => scene.options.set.extend(overrides),
                Line::Seed(seed) => scene.seed = seed,
            }
        }
        if scene.steps.is_empty() {
            bail!("{}: nothing happens in this scene", scene.name);
        }
        Ok(scene)
    }

    /// Plays it on a real host, which then holds the recording.
    pub(crate) fn play(&self) -> Result<Host> {
        let (content, warnings) = self.options.load([]).context(self.name.clone())?;
        warnings.iter().for_each(|warning| ph_cli::say!("warning: {warning}"));
        let mut stage = Stage::new(Host::new(content, Secret::from_number(self.seed)));
        for (number, step) in &self.steps {
            stage.perform(step).with_context(|| format!("{}, line {number}", self.name))?;
        }
        Ok(stage.finish())
    }
}

/// A scene that goes otherwise than it expects is a failed check, and not a wrong call.
pub(crate) fn as_a_failure(error: anyhow::Error) -> Result<ph_cli::Verdict> {
    if !error.is::<Unmet>() {
        return Err(error);
    }
    ph_cli::Verdict::report(&error);
    Ok(ph_cli::Verdict::Failed)
}
