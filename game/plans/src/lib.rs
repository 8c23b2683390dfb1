//! From a text plan to a map. `docs/plans.md` describes the language.
//!
//! A plan is read in two passes. The first lays out the building, whose walls and floors cut each
//! other. The second adds everything that stands in it, in the order written. All arithmetic is
//! fixed-point, so a plan gives the same bytes on every machine. Only `file.rs` reads a file.

mod blocks;
mod building;
mod draft;
mod file;
mod finish;
mod furnish;
mod header;
mod json;
mod openings;
pub mod overlap;
mod roof;
mod rooms;
mod scatter;
mod shapes;
mod site;
mod spawns;
mod stairs;
mod statements;
mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use ph_content::{Library, LoadedMap, Map, Problem};
use ph_math::Fx;

pub use file::{build_file, load_map};
pub use json::is_built;

use building::Building;
use draft::Draft;
use finish::Finish;
use header::Header;
use site::Site;
use statements::{Line, Pass};
use words::Words;

/// Counting each time that a group's statements are used.
const MAX_STATEMENTS: usize = 100_000;

pub struct Built {
    /// The text of the map's file.
    pub json: String,
    /// That file, as the game loads it.
    pub map: Map,
    pub warnings: Vec<Problem>,
    /// The line that placed each piece of furniture.
    pub lines_of_pieces: Vec<usize>,
}

/// All that the statements so far have made.
struct Builder<'a> {
    library: &'a Library,
    header: Header,
    looks: BTreeMap<String, Finish>,
    groups: BTreeMap<String, Rc<[Line]>>,
    building: Building,
    /// The doors and windows.
    gaps: Vec<openings::Gap>,
    draft: Draft<'a>,
    site: Site,
    /// What `on` and `around` refer to.
    hosts: Vec<furnish::Host>,
    wanted_spawns: Vec<spawns::Wanted>,
    /// How many scatters have begun at each corner.
    scatters_from: BTreeMap<[Fx; 3], i32>,
    statements_run: usize,
}

/// The library has the props that the plan may place.
pub fn build(text: &str, library: &Library) -> Result<Built> {
    let mut builder = Builder::new(library);
    let contents = builder.lay_out(statements::read(text)?)?;
    ensure!(!builder.header.id.is_empty(), "a plan needs a line such as: map my_map \"My Map\"");
    builder.building.raise(&mut builder.draft)?;
    let mut lines_of_pieces = Vec::new();
    for (site, line) in contents {
        builder.site = site;
        builder.run(&line)?;
        lines_of_pieces.resize(builder.draft.pieces.len(), line.number);
    }
    let spawns = spawns::settle(&builder.wanted_spawns, &builder.draft)?;
    let json = json::write(&builder.header, &builder.draft, &spawns);
    let LoadedMap { map, mut warnings } =
        library.parse_map(&json).context("the game would refuse this map")?;
    warnings.extend(builder.gaps.iter().filter_map(|gap| gap.blockage(&builder.draft)));
    Ok(Built { json, map, warnings, lines_of_pieces })
}

impl<'a> Builder<'a> {
    fn new(library: &'a Library) -> Self {
        Self {
            library,
            header: Header::default(),
            looks: BTreeMap::new(),
            groups: BTreeMap::new(),
            building: Building::default(),
            gaps: Vec::new(),
            draft: Draft::default(),
            site: Site::default(),
            hosts: Vec::new(),
            wanted_spawns: Vec::new(),
            scatters_from: BTreeMap::new(),
            statements_run: 0,
        }
    }

    /// The first pass. It returns the lines for the second, each with the site that it is for.
    fn lay_out(&mut self, lines: Vec<Line>) -> Result<Vec<(Site, Line)>> {
        let (mut lines, mut contents) = (lines.into_iter(), Vec::new());
        while let Some(line) = lines.next() {
            match line.statement.pass {
                Pass::Layout(_) => self.run(&line)?,
                Pass::Contents(_) => contents.push((self.site, line)),
                Pass::Group => {
                    self.define_group(&line, &mut lines).with_context(|| line.place())?
                }
                Pass::End => bail!("{}: there is no group to end", line.place()),
            }
        }
        Ok(contents)
    }

    fn define_group(&mut self, line: &Line, rest: &mut impl Iterator<Item = Line>) -> Result<()> {
        let mut words = Words::of(line);
        let name = words.name()?;
        words.finish()?;
        let is_taken = self.groups.contains_key(name) || self.kind_named(name).is_some();
        ensure!(!is_taken, "there is a prop or a group called {name:?} already");
        let mut body = Vec::new();
        for inner in rest {
            match inner.statement.pass {
                Pass::Contents(_) => body.push(inner),
                Pass::End => {
                    Words::of(&inner).finish().with_context(|| inner.place())?;
                    self.groups.insert(name.into(), body.into());
                    return Ok(());
                }
                _ => bail!(
                    "{}: a group cannot hold `{}`; is its `end` missing?",
                    inner.place(),
                    inner.statement.name
                ),
            }
        }
        bail!("the group {name:?} has no `end`")
    }

    fn run(&mut self, line: &Line) -> Result<()> {
        let (Pass::Layout(run) | Pass::Contents(run)) = line.statement.pass else { return Ok(()) };
        let mut words = Words::of(line);
        self.spend(1)
            .and_then(|()| run(self, &mut words))
            .and_then(|()| words.finish())
            .with_context(|| line.place())
    }

    fn spend(&mut self, statements: usize) -> Result<()> {
        self.statements_run += statements;
        ensure!(
            self.statements_run <= MAX_STATEMENTS,
            "with its rows and groups written out, \
             the plan is over the limit of {MAX_STATEMENTS} statements"
        );
        Ok(())
    }
}

fn check_limit(count: usize, limit: usize, things: &str) -> Result<()> {
    ensure!(count <= limit, "the plan is over the limit of {limit} {things}");
    Ok(())
}

const fn mm(millimetres: i32) -> Fx {
    Fx::milli(millimetres)
}
