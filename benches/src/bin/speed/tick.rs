//! A whole tick, hash included and bots not, over a whole match; and how that grows.

use ph_benches::{Match, Views, repeated};
use ph_content::Map;

use crate::table::{Aim, Table, seconds};

const ROUNDS: u32 = 2;

pub(crate) fn measure(map: &Map, table: &mut Table) {
    let [few, many] = [16, 64].map(|players| Match::play(map.clone(), players, ROUNDS));
    let time =
        |played: &Match, map: Map| seconds(played.replay_on(map)) / played.inputs.len() as f64;
    let usual = time(&few, map.clone());
    table.row("A tick of 16 players", usual * 1e6, "µs", Aim::AtMost(20.0));
    table.row("Of 64", time(&many, map.clone()) / usual, "times as long", Aim::AtMost(4.5));
    let larger = time(&few, repeated(map, 10)) / usual;
    table.row("Of 16, on ten times the map", larger, "times as long", Aim::AtMost(1.3));
    let views = Views::of(&few);
    let snapshot = seconds(|| views.write()) / views.count() as f64;
    table.row("A snapshot for one of 16", snapshot * 1e6, "µs", Aim::None);
}
