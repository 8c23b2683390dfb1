//! Places that the map's smallest prop can get to, and where no hunter can find it.

use std::collections::BTreeSet;

use ph_content::{Problem, Spawn};
use ph_math::{Fx, Vec3};
use ph_physics::{Hull, Ray};
use ph_rules::{Arena, PERSON, Shape, Surface};

use super::flood::{Cell, Flood, MAX_SQUARE_METRES, cell_of};
use super::spawns::landing;
use super::{Findings, MAX_OF_A_KIND, finding, more_than_listed};

const EYE_BELOW_CROWN: Fx = Fx::milli(200);
/// Hidden spots that are this near to each other are one finding.
const ONE_PLACE: Fx = Fx::int(3);
/// Less than the way through a wall, and more than a hunter keeps from one.
const HUNTER_NEAR_CELLS: i32 = 1;
/// Out to so many cells, hunters are tried in every so many.
const VANTAGES: [(i32, i32); 4] = [(10, 1), (24, 2), (64, 4), (192, 8)];

pub(super) fn inspect(arena: &Arena, findings: &mut Findings) {
    let spawns = &arena.content().map.spawns;
    let (small, disguise) = smallest_disguise(arena);
    let crouched = Shape::Person { is_crouched: true }.hull(arena);
    let flood = |hull: Hull, spawns: &[Spawn]| {
        let mut flood = Flood::new(arena, hull);
        flood.spread_from(spawns.iter().filter_map(|spawn| landing(arena, &hull, spawn.at)));
        flood
    };
    let (hunters, mut props) = std::thread::scope(|scope| {
        let hunters = scope.spawn(|| flood(crouched, &spawns.hunters));
        let props = flood(small, &spawns.props);
        (hunters.join().expect("a flood does not panic"), props)
    });
    if hunters.all().next().is_none() {
        return;
    }
    if hunters.is_cut_short() {
        let cause = format!(
            "players can roam over more than {MAX_SQUARE_METRES} square metres, \
             so hiding places were not searched; is its boundary missing, or a spawn outside it?"
        );
        return findings.warnings.push(Problem { place: "the map".into(), cause });
    }
    climb_as_a_person(arena, &mut props, &hunters, &small);
    if props.is_cut_short() {
        let cause = format!(
            "{disguise} can roam over more than {MAX_SQUARE_METRES} square metres, and hunters cannot; \
             is there a gap in the boundary, or a spawn outside it?"
        );
        return findings.errors.push(Problem { place: "the map".into(), cause });
    }
    let search = Search { arena, hunters: &hunters, crouched, small, offsets: vantage_offsets() };
    report(&search, &props, &disguise, findings);
}

/// A prop that can get to the hunters' ground can go wherever they can, and shrink there.
fn climb_as_a_person(arena: &Arena, props: &mut Flood, hunters: &Flood, small: &Hull) {
    if props.all().any(|feet| hunters.has_reached(feet)) {
        let perches: Vec<_> = hunters.all().filter(|feet| !props.has_reached(*feet)).collect();
        let land = |feet| arena.for_bodies().land(small, feet, PERSON.radius);
        props.spread_from(perches.into_iter().filter_map(land));
    }
}

fn report(search: &Search, props: &Flood, disguise: &str, findings: &mut Findings) {
    let (mut found, mut reported) = (Vec::<Vec3>::new(), BTreeSet::new());
    for feet in props.all() {
        let is_known = reported.contains(&feet.to_array())
            || found.iter().any(|other| other.is_within(ONE_PLACE, feet));
        if is_known || search.is_exposed(feet) {
            continue;
        }
        if found.len() == MAX_OF_A_KIND {
            return findings.warnings.push(more_than_listed("hiding places"));
        }
        found.push(feet);
        reported.extend(shut_off_with(feet, props, search.hunters));
        let (list, verb) = match search.has_line_to(feet, Surface::stops_shots) {
            true => (&mut findings.warnings, "see"),
            false => (&mut findings.errors, "shoot"),
        };
        let cause = format!("{disguise} can get here, and no hunter can {verb} it");
        list.push(finding("a hiding place", feet, cause));
    }
}

/// The spots that join onto one and that no hunter gets near, so that a closed room is one finding.
fn shut_off_with(start: Vec3, props: &Flood, hunters: &Flood) -> BTreeSet<[Fx; 3]> {
    let near = |feet: Vec3, cells: i32| {
        let (x, z) = cell_of(feet);
        (-cells..=cells).flat_map(move |i| (-cells..=cells).map(move |j| (x + i, z + j)))
    };
    let is_level = |a: Vec3, b: Vec3| (a.y - b.y).abs() < PERSON.height;
    let (mut region, mut rim) = (BTreeSet::from([start.to_array()]), vec![start]);
    while let Some(feet) = rim.pop() {
        let mut hunters_near = near(feet, HUNTER_NEAR_CELLS).flat_map(|cell| hunters.in_cell(cell));
        if !hunters_near.any(|hunter| is_level(hunter, feet)) {
            let next = near(feet, 1).flat_map(|cell| props.in_cell(cell));
            rim.extend(next.filter(|next| is_level(*next, feet) && region.insert(next.to_array())));
        }
    }
    region
}

/// The hull that fits in the most places, and what to call it.
fn smallest_disguise(arena: &Arena) -> (Hull, String) {
    let kinds = arena.pieces().map(|(_, piece)| arena.kind(piece.placed.kind));
    let wearable = kinds.filter(|kind| kind.refusal.is_none());
    match wearable.min_by_key(|kind| (kind.hull.height * kind.hull.radius, &kind.prop.id)) {
        Some(kind) => (kind.hull, format!("a prop as small as {}", kind.prop.id)),
        None => (Shape::Person { is_crouched: true }.hull(arena), "a prop".into()),
    }
}

/// Nearest first, since most spots are seen from right beside them.
fn vantage_offsets() -> Vec<Cell> {
    let (furthest, _) = VANTAGES[VANTAGES.len() - 1];
    let square = (-furthest..=furthest).flat_map(|x| (-furthest..=furthest).map(move |z| (x, z)));
    let is_tried = |&(x, z): &Cell| {
        let band = VANTAGES.iter().find(|(reach, _)| x * x + z * z <= reach * reach);
        band.is_some_and(|(_, spacing)| x % spacing == 0 && z % spacing == 0)
    };
    let mut offsets: Vec<Cell> = square.filter(is_tried).collect();
    offsets.sort_by_key(|(x, z)| x * x + z * z);
    offsets
}

struct Search<'a> {
    arena: &'a Arena,
    hunters: &'a Flood<'a>,
    crouched: Hull,
    small: Hull,
    offsets: Vec<Cell>,
}

impl Search<'_> {
    fn is_exposed(&self, feet: Vec3) -> bool {
        let veils = self.arena.world().only(|what| *what == Surface::Veil);
        (self.hunters.has_reached(feet) && veils.fits(&self.small, feet))
            || self.has_line_to(feet, |what| *what != Surface::Barrier)
    }

    /// Whether a hunter somewhere, crouching, standing or jumping, has a clear line to the spot.
    fn has_line_to(&self, feet: Vec3, blocks: fn(&Surface) -> bool) -> bool {
        let (space, (x, z)) = (self.arena.world().only(blocks), cell_of(feet));
        let targets = [3, 1].map(|quarters| feet + Vec3::up(self.small.height * quarters / 4));
        let sees =
            |eye: Vec3| targets.iter().any(|at| space.cast(&Ray::between(*at, eye)).is_none());
        let stand_up = PERSON.height - self.crouched.height;
        let stretch = Vec3::up(stand_up + self.arena.settings().jump_height);
        let cells = self.offsets.iter().map(|(east, south)| (x + east, z + south));
        cells.flat_map(|cell| self.hunters.in_cell(cell)).any(|hunter| {
            let low = hunter + Vec3::up(self.crouched.height - EYE_BELOW_CROWN);
            sees(low) || {
                let room =
                    stretch.y * self.arena.for_bodies().sweep(&self.crouched, hunter, stretch);
                sees(low + Vec3::up(room.min(stand_up)))
                    || (room > stand_up && sees(low + Vec3::up(room)))
            }
        })
    }
}
