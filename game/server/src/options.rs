//! The flags that every program which hosts a match shares.

use std::path::PathBuf;

use ph_content::{Content, DEFAULT_MAP, MapError, Override, SettingError, load_map, plain};

#[derive(Clone, Debug, clap::Args)]
pub struct MatchOptions {
    /// A built-in map's id, or a map file's path
    #[arg(long, default_value = DEFAULT_MAP)]
    pub map: PathBuf,
    /// Change a setting; may be given many times
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Override>,
}

#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("{0} is given both by --set and by a flag of its own; give only one")]
    Twice(String),
}

impl MatchOptions {
    /// The match's content, and a warning for each thing that was left out of the map. `implied`
    /// are the settings that other flags stand for.
    pub fn load(
        &self,
        implied: impl IntoIterator<Item = Override>,
    ) -> Result<(Content, Vec<String>), OptionsError> {
        let loaded = load_map(&self.map)?;
        let file = plain(&self.map.to_string_lossy());
        let warnings = loaded.warnings.iter().map(|warning| format!("{file}: {warning}")).collect();
        let mut overrides: Vec<Override> = implied.into_iter().collect();
        if let Some(twice) =
            overrides.iter().find(|flag| self.set.iter().any(|set| set.key() == flag.key()))
        {
            return Err(OptionsError::Twice(twice.key().into()));
        }
        overrides.extend(self.set.iter().cloned());
        Ok((Content::new(loaded.map, &overrides)?, warnings))
    }
}
