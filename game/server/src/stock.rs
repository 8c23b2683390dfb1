//! The maps, props and taunts that a server has to make its matches from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ph_cli::name_of;
use ph_content::{Content, Library, LoadedMap, Map, MapFiles, built_in_maps, hint};

const MOST_MAPS: usize = 256;
const MOST_SUSPECTS: usize = 3;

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
        stock.add_own_maps(MapFiles::in_folder(&folder.join("maps")));
        stock
    }

    /// An owner's map replaces a built-in one, but not another of the owner's.
    fn add_own_maps(&mut self, MapFiles { found, skipped }: MapFiles) {
        let mut sources: BTreeMap<String, PathBuf> = BTreeMap::new();
        for path in found {
            let name = name_of(&path);
            let loaded = match sources.len() < MOST_MAPS {
                true => self.read(&path),
                false => Err(format!("{name}: a server has at most {MOST_MAPS} maps of its own")),
            };
            match loaded {
                Ok(LoadedMap { map, .. }) if let Some(first) = sources.get(&map.id) => {
                    let (first, id) = (name_of(first), map.id);
                    self.refused
                        .push(format!("{name}: {first} has the id {id} too, and is played"));
                }
                Ok(loaded) => _ = sources.insert(self.add(loaded, &name), path),
                Err(why) => self.refused.push(why),
            }
        }
        let unnamed = skipped.len().saturating_sub(MOST_MAPS);
        let named = skipped.iter().take(MOST_MAPS);
        self.refused
            .extend(named.map(|(path, why)| format!("{}: it is not read: {why}", name_of(path))));
        self.refused
            .extend((unnamed > 0).then(|| format!("{unnamed} more files in maps/ are not read")));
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
            Some(name) => self.find_for_the_owner(name).map(|map| map.id.clone()),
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
                "there is no map {typed:?}{}",
                hint(typed, self.maps.keys().map(String::as_str))
            )
        })
    }

    /// As [`find`](Self::find), but the error has the faults of the files that the map may be in.
    pub(crate) fn find_for_the_owner(&self, typed: &str) -> Result<&Map, String> {
        self.find(typed).map_err(|unknown| {
            let name = typed.to_lowercase();
            let file = format!("{}.", name.trim_prefix("ph_"));
            let is_named_so = |why: &&String| {
                why.split(": ").next().is_some_and(|it| it.to_lowercase().contains(&file))
            };
            let suspects = self.refused.iter().take(MOST_SUSPECTS).cloned().collect::<Vec<_>>();
            match self.refused.iter().find(is_named_so) {
                Some(why) => format!("the map {typed:?} cannot be played: {why}"),
                None if suspects.is_empty() => unknown,
                None => format!(
                    "{unknown}. It may be in a file that was refused: {}",
                    suspects.join(". ")
                ),
            }
        })
    }

    fn read(&self, path: &Path) -> Result<LoadedMap, String> {
        let loaded = ph_plans::load_map(path, &self.library);
        loaded.map(|(loaded, _)| loaded).map_err(|why| format!("{why:#}"))
    }

    fn add_from(&mut self, path: &Path) -> Result<String, String> {
        let loaded = self.read(path)?;
        Ok(self.add(loaded, &name_of(path)))
    }

    fn add(&mut self, LoadedMap { map, warnings }: LoadedMap, name: &str) -> String {
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        let id = map.id.clone();
        self.maps.insert(id.clone(), map);
        id
    }
}
