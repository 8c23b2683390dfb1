//! Bots against the real rules, with no server.

mod hiding;
mod hunting;
// The tournament uses more of these two than the tests do.
#[allow(dead_code)]
#[path = "../../examples/tournament/round.rs"]
mod round;
#[allow(dead_code)]
#[path = "../../examples/tournament/tally.rs"]
mod tally;

use std::path::Path;

use ph_bots::{Navigator, Skill};
use ph_content::{Content, DEFAULT_MAP, Map, Override, load_map, parse_map};
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Footing, Motion};
use ph_rules::{Arena, Body, Disguise, KindId, Phase, Role, Side, TICK_RATE, What};
use serde_json::{Value, json};

use round::{Round, Teams};
use tally::{Spots, Tally};

const CHAIR: &str = "furniture_chair";
const NO_BEACON: &str = "beacon_seconds_left=0 beacon_props_left=0";

fn arena(map: Map, settings: &str) -> Arena {
    let words = ["warmup_seconds=0"].into_iter().chain(settings.split_whitespace());
    let overrides: Vec<Override> = words.map(|word| word.parse().unwrap()).collect();
    Arena::new(Content::new(map, &overrides).unwrap())
}

fn practice_house(settings: &str) -> Arena {
    arena(load_map(Path::new(DEFAULT_MAP)).unwrap().map, settings)
}

/// A room 16 m square, with furniture along two walls and any more that is given.
fn hall(more: &[Value], settings: &str) -> Arena {
    let wall = |at: [i32; 3], size: [i32; 3]| json!({"at": at, "size": size});
    let boxes = [
        wall([0, -1, 0], [20, 2, 20]),
        wall([-9, 2, 0], [2, 4, 20]),
        wall([9, 2, 0], [2, 4, 20]),
        wall([0, 2, -9], [20, 4, 2]),
        wall([0, 2, 9], [20, 4, 2]),
    ];
    let rows = [-6, -2, 2, 6].into_iter().flat_map(|x| {
        [
            json!({"id": CHAIR, "at": [x, 0, -7.6]}),
            json!({"id": "furniture_trashcan", "at": [x, 0, 7.6], "yaw": 180}),
        ]
    });
    let props: Vec<Value> = rows.chain(more.iter().cloned()).collect();
    let spawns = json!({"props": [{"at": [0, 0, -4]}], "hunters": [{"at": [0, 0, 6]}]});
    let map = json!({
        "format": 1, "kind": "prophunt_map", "id": "hall",
        "boxes": boxes, "props": props, "spawns": spawns,
    });
    arena(parse_map(&map.to_string()).unwrap().map, settings)
}

fn normal(bots: u32) -> Teams {
    Teams { bots, props: Skill::Normal, hunters: Skill::Normal }
}

fn tournament(arena: &Arena, teams: Teams, spots: Spots, rounds: u64) -> Tally {
    let (mut tally, mut navigator) = (Tally::default(), Navigator::new(arena));
    for seed in 0..rounds {
        tally.play(Round::new(arena, teams, seed), &mut navigator, spots, |_| {});
    }
    tally
}

impl Round<'_> {
    /// The first body on a side.
    fn body(&mut self, side: Side) -> &mut Body {
        let mut bodies = self.state.players.iter_mut().filter_map(|player| player.body.as_mut());
        bodies.find(|body| body.side() == side).unwrap()
    }

    fn put(&mut self, side: Side, feet: Vec3) {
        self.body(side).motion = Motion::at(Footing { feet, floor: Some(feet.y) });
    }

    /// Makes the prop a chair that keeps still.
    fn plant_a_chair(&mut self, feet: Vec3, yaw: Angle) {
        let kind = KindId(self.arena.content().kind_index(CHAIR).unwrap() as u16);
        let Role::Prop(hider) = &mut self.body(Side::Props).role else { unreachable!() };
        hider.disguise =
            Some(Disguise { kind, tilt: Fx::ZERO, lean: Fx::ZERO, locked_yaw: Some(yaw) });
        self.put(Side::Props, feet);
        self.still(Side::Props);
    }

    fn play_the_hide(&mut self, navigator: &mut Navigator) {
        while self.state.phase == Phase::Hide {
            self.tick(navigator);
        }
    }
}

#[test]
fn the_same_seed_plays_the_same_round() {
    let arena = practice_house("round_seconds=40");
    let end = |seed| {
        let mut round = Round::new(&arena, normal(6), seed);
        let mut navigator = Navigator::new(&arena);
        while round.winner().is_none() {
            round.tick(&mut navigator);
        }
        round.state
    };
    assert!(end(1) == end(1) && end(1) != end(2));
}

#[test]
fn hard_bots_beat_easy_ones_on_either_side() {
    let arena = practice_house("round_seconds=70");
    let wins = |props, hunters| {
        tournament(&arena, Teams { bots: 6, props, hunters }, Spots::Played, 5).prop_wins
    };
    assert!(wins(Skill::Hard, Skill::Easy) >= 4);
    assert!(wins(Skill::Easy, Skill::Hard) <= 1);
}
