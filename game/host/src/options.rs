//! The flags that every program which hosts a match shares.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ph_content::{Content, DEFAULT_MAP, Override, plain};

#[derive(Clone, Debug, clap::Args)]
pub struct MatchOptions {
    /// A built-in map's id, or the path of a map or a plan
    #[arg(long, default_value = DEFAULT_MAP)]
    pub map: PathBuf,
    /// Change a setting; may be given many times
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Override>,
    /// Where the owner's `props` and `taunts` folders are. With none, there are only the built-in.
    #[arg(skip)]
    pub folder: Option<PathBuf>,
}

impl MatchOptions {
    /// The match's content, and a warning for each thing that was left out of the folder or
    /// the map. `implied` are the settings that other flags stand for.
    pub fn load(
        &self,
        implied: impl IntoIterator<Item = Override>,
    ) -> Result<(Content, Vec<String>)> {
        #[cfg(not(target_family = "wasm"))]
        let (library, mut warnings) =
            self.folder.as_deref().map(ph_extras::load).unwrap_or_default();
        #[cfg(target_family = "wasm")]
        let (library, mut warnings) = (ph_content::Library::default(), Vec::new());
        // A page has no files, and so no use for the plans' code.
        let loaded = cfg_select! {
            target_family = "wasm" => library.load_map(&self.map)?,
            _ => ph_plans::load_map(&self.map, &library)?.0,
        };
        let file = plain(&self.map.to_string_lossy());
        warnings.extend(loaded.warnings.iter().map(|warning| format!("{file}: {warning}")));
        let mut overrides: Vec<Override> = implied.into_iter().collect();
        if let Some(twice) =
            overrides.iter().find(|flag| self.set.iter().any(|set| set.key() == flag.key()))
        {
            bail!("{} is given both by --set and by a flag of its own; give only one", twice.key());
        }
        overrides.extend(self.set.iter().cloned());
        Ok((library.content(loaded.map, &overrides)?, warnings))
    }
}
