//! The maps, props and taunts that a server has to make its matches from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ph_content::{Content, Library, LoadedMap, Map, built_in_maps, map_files, nearest, plain};

const MOST_MAPS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Stock {
    pub library: Library,
    pub maps: BTreeMap<String, Map>,
    /// Why each map that cannot be played is not here.
    pub refused: Vec<String>,
    pub warnings: Vec<String>,
}

impl Stock {
    /// The built-in things, and those in an owner's folder. Nothing that is wrong there stops the rest.
    pub fn load(folder: &Path) -> Self {
        let (library, warnings) = ph_extras::load(folder);
        let mut stock = Self { library, warnings, ..Self::default() };
        for path in built_in_maps().map(PathBuf::from) {
            if let Err(why) = stock.add_from(&path) {
                stock.refused.push(why);
            }
        }
        // An owner's map replaces a built-in one, but not another of the owner's.
        let mut sources: BTreeMap<String, PathBuf> = BTreeMap::new();
        for path in map_files(&folder.join("maps")) {
            let name = plain(&path.to_string_lossy());
            let loaded = if sources.len() < MOST_MAPS {
                stock.library.load_map(&path).map_err(|why| why.to_string())
            } else {
                Err(format!("{name}: a server has at most {MOST_MAPS} maps of its own"))
            };
            match loaded {
                Ok(LoadedMap { map, .. }) if let Some(first) = sources.get(&map.id) => {
                    stock.refused.push(plain(&format!(
                        "{name}: {} has the id {} too",
                        first.display(),
                        map.id
                    )));
                }
                Ok(loaded) => _ = sources.insert(stock.add(loaded, &name), path),
                Err(why) => stock.refused.push(why),
            }
        }
        stock
    }

    /// Just what one match's content is made of.
    pub fn of(content: &Content) -> Self {
        let mut stock = Self {
            maps: [(content.map.id.clone(), content.map.clone())].into(),
            ..Self::default()
        };
        content.props.iter().for_each(|kind| stock.library.add_prop(kind.clone()));
        content.taunts.iter().for_each(|taunt| stock.library.add_taunt(taunt.clone()));
        stock
    }

    /// The id of a map that a user named by its id or its file, which is then among the maps.
    pub fn find_or_add(&mut self, id_or_path: &Path) -> Result<String, String> {
        let is_a_name = |typed: &&str| {
            self.maps.contains_key(*typed) || (ph_content::is_id(typed) && !id_or_path.is_file())
        };
        match id_or_path.to_str().filter(is_a_name) {
            Some(name) => self.find(name).map(|map| map.id.clone()),
            None => self.add_from(id_or_path),
        }
    }

    /// By its id, with or without `ph_`, or by its name.
    pub(crate) fn find(&self, typed: &str) -> Result<&Map, String> {
        let lower = typed.to_lowercase();
        let by_name = || self.maps.values().find(|map| map.name.to_lowercase() == lower);
        let found =
            self.maps.get(&lower).or(self.maps.get(&format!("ph_{lower}"))).or_else(by_name);
        found.ok_or_else(|| {
            format!(
                "there is no map {typed:?}; the nearest is {}",
                nearest(typed, self.maps.keys().map(String::as_str))
            )
        })
    }

    fn add_from(&mut self, path: &Path) -> Result<String, String> {
        let loaded = self.library.load_map(path).map_err(|why| why.to_string())?;
        Ok(self.add(loaded, &plain(&path.to_string_lossy())))
    }

    fn add(&mut self, LoadedMap { map, warnings }: LoadedMap, name: &str) -> String {
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        let id = map.id.clone();
        self.maps.insert(id.clone(), map);
        id
    }
}
