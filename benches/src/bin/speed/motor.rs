//! Moving one hull, beside rapier's character controller on the same solids and inputs.

use ph_benches::Runs;
use ph_content::Map;

use crate::table::{Aim, Table, seconds};

pub(crate) fn measure(map: &Map, table: &mut Table) {
    let (runs, moves) = (Runs::on(map.clone()), f64::from(Runs::MOVES));
    let ours = seconds(|| runs.play()) / moves;
    table.row("Moving one hull", ours * 1e6, "µs", Aim::None);

    let world = crate::rapier::world(&runs.arena);
    let play = |run| crate::rapier::play(&world, runs.arena.gait(), run);
    let theirs = seconds(|| runs.all.iter().map(play).collect::<Vec<_>>()) / moves;
    table.row("The same in rapier", theirs / ours, "times as long", Aim::AtLeast(40.0));
}
