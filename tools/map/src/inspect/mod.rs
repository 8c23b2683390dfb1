//! Finding what is wrong with a map that loads. Errors spoil a match, and warnings its looks.

mod clashes;
mod flicker;
mod flood;
mod hideouts;
mod resting;
mod spawns;

use anyhow::Result;
use ph_content::{Map, Placement, Problem, PropKind};
use ph_math::{Fx, Vec3};
use ph_physics::Bounds;
use ph_rules::Arena;

use crate::source::library;

/// Past this, more findings of one kind help nobody, and some take long to find.
const MAX_OF_A_KIND: usize = 20;
const MAX_IN_A_HEAP: usize = 400;

#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// What to call a piece: by its line of the plan, if it came from one.
#[derive(Clone, Copy)]
struct Names<'a>(&'a [usize]);

impl Names<'_> {
    fn piece(self, index: usize) -> String {
        self.0.get(index).map_or_else(|| format!("props[{index}]"), |line| format!("line {line}"))
    }
}

pub(crate) fn inspect(map: &Map, lines_of_pieces: &[usize]) -> Result<Findings> {
    let arena = Arena::new(library().content(map.clone(), &[])?);
    let mut findings = Findings::default();
    spawns::inspect(&arena, &mut findings);
    if let Some(heap) = heap(&arena) {
        findings.warnings.push(heap);
        return Ok(findings);
    }
    hideouts::inspect(&arena, &mut findings);
    let names = Names(lines_of_pieces);
    findings.warnings.extend(first_few(resting::inspect(map, names), "props"));
    findings.warnings.extend(first_few(clashes::inspect(map, names), "props"));
    findings.warnings.extend(first_few(flicker::inspect(map), "boxes"));
    Ok(findings)
}

/// A place so crowded that the other checks would take hours. Any such shows in a sample.
fn heap(arena: &Arena) -> Option<Problem> {
    let (solids, all) = (arena.world().solids(), arena.world().only(|_| true));
    solids.iter().step_by(MAX_IN_A_HEAP / 4).find_map(|(solid, _)| {
        let mut count = 0;
        let column = Bounds::around(solid.centre(), Vec3::milli(250, 4_000_000, 250));
        all.visit(&column, |_, _| count += 1);
        let cause =
            format!("{count} solids in one spot slow the game down; only spawns were checked");
        (count > MAX_IN_A_HEAP).then(|| finding("a heap", solid.centre(), cause))
    })
}

fn kind_of(piece: &Placement) -> &'static PropKind {
    library().prop(&piece.id).expect("a map keeps only known props")
}

fn first_few(mut all: impl Iterator<Item = Problem>, place: &str) -> Vec<Problem> {
    let mut few: Vec<_> = all.by_ref().take(MAX_OF_A_KIND).collect();
    few.extend(all.next().map(|_| more_than_listed(place)));
    few
}

fn more_than_listed(place: &str) -> Problem {
    Problem { place: place.into(), cause: format!("only the first {MAX_OF_A_KIND} are listed") }
}

/// Such as `props[3] at [1, 0, 2.5]`.
fn finding(what: impl std::fmt::Display, at: Vec3, cause: impl Into<String>) -> Problem {
    let Vec3 { x, y, z } = at.map(to_centimetre);
    Problem { place: format!("{what} at [{x}, {y}, {z}]"), cause: cause.into() }
}

fn to_centimetre(length: Fx) -> Fx {
    Fx::milli((length * 100).round() * 10)
}
