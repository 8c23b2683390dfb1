//! A built-in map, or a room that no map maker would be so unkind as to build.

use ph_content::{Map, built_in_maps, catalogue, load_map, parse_map};
use ph_math::{Angle, Fx, Rng, Rotation, Vec3};
use serde_json::{Value, json};

use super::Draw;

const PANE: Fx = Fx::milli(20);

pub(super) fn draw(rng: &mut Rng) -> Map {
    if rng.one_in(3) {
        let id = rng.one_of(&built_in_maps().collect::<Vec<_>>());
        return load_map(id.as_ref()).expect("a built-in map loads").map;
    }
    let text = Room::new(rng).into_map().to_string();
    parse_map(&text).expect("a drawn map follows the format").map
}

struct Room<'a> {
    rng: &'a mut Rng,
    /// The middle of its floor, which may be far from the origin.
    middle: Vec3,
    yaw: Angle,
    /// From the middle to a wall.
    reach: Fx,
    height: Fx,
    boxes: Vec<Value>,
}

impl<'a> Room<'a> {
    fn new(rng: &'a mut Rng) -> Self {
        let middle = Vec3::splat(Fx::int(rng.one_of(&[0, 0, 0, 900, -900])));
        let yaw = Angle::degrees(rng.one_of(&[0, 20, 45, 89]));
        let (reach, height) = (millimetres(rng, 3000, 14_000), millimetres(rng, 2000, 6000));
        Self { rng, middle, yaw, reach, height, boxes: Vec::new() }
    }

    fn into_map(mut self) -> Value {
        self.add_shell();
        for _ in 0..self.rng.below(40) {
            if self.rng.one_in(8) { self.add_stair() } else { self.add_clutter() }
        }
        let props: Vec<Value> = (0..1 + self.rng.below(60)).map(|_| self.piece()).collect();
        let [hiders, hunters] = [(); 2].map(|()| {
            // Wherever they fall, which may be inside something.
            (0..=self.rng.below(4)).map(|_| json!({"at": self.spot(Fx::ZERO)})).collect::<Value>()
        });
        json!({
            "format": 1, "kind": "prophunt_map", "id": format!("drawn_{}", self.rng.below(1000)),
            "kill_y": self.middle.y - Fx::int(10), "boxes": self.boxes, "props": props,
            "spawns": {"props": hiders, "hunters": hunters},
        })
    }

    /// A floor, walls and a ceiling, all thin. Some rooms lack a wall or the ceiling.
    fn add_shell(&mut self) {
        let (reach, width, height) = (self.reach, self.reach * 2, self.height);
        let (level, zero) = (Vec3::new(width, PANE, width), Fx::ZERO);
        self.add(Vec3::up(-PANE.half()), level, self.yaw);
        let sides = [-reach, reach].into_iter().flat_map(|side| {
            [
                (Vec3::new(side, height.half(), zero), Vec3::new(PANE, height, width)),
                (Vec3::new(zero, height.half(), side), Vec3::new(width, height, PANE)),
            ]
        });
        for (at, size) in sides.chain([(Vec3::up(height), level)]) {
            if !self.rng.one_in(12) {
                self.add(at, size, self.yaw);
            }
        }
    }

    /// Panes, posts, shelves and blocks, which may overlap.
    fn add_clutter(&mut self) {
        let [x, y, z] = [(); 3].map(|()| match self.rng.below(3) {
            0 => PANE,
            _ => millimetres(self.rng, 100, 2500),
        });
        let rise = if self.rng.one_in(2) { Fx::ZERO } else { millimetres(self.rng, 0, 2000) };
        let (at, yaw) = (self.inside() + Vec3::up(rise + y.half()), self.any_yaw());
        self.add(at, Vec3::new(x, y, z), yaw);
    }

    /// Its steps may be just too high, and it may run into the ceiling.
    fn add_stair(&mut self) {
        let (foot, yaw) = (self.inside(), self.any_yaw());
        let (rise, tread) = (millimetres(self.rng, 50, 450), millimetres(self.rng, 100, 500));
        let along = Rotation::from_yaw(yaw - self.yaw).apply(Vec3::new(tread, rise, Fx::ZERO));
        for nth in 0..8 {
            let at = foot + Vec3::up(rise.half()) + along * Fx::int(nth);
            self.add(at, Vec3::new(tread, rise, Fx::milli(1200)), yaw);
        }
    }

    fn piece(&mut self) -> Value {
        let id = catalogue().keys().nth(self.rng.below(catalogue().len() as u32) as usize);
        let rise = if self.rng.one_in(6) { millimetres(self.rng, -300, 1500) } else { Fx::ZERO };
        let [pitch, roll] =
            [(); 2].map(|()| if self.rng.one_in(6) { self.any_yaw() } else { Angle::ZERO });
        let (at, yaw) = (self.spot(rise), self.any_yaw());
        json!({"id": id, "at": at, "yaw": yaw, "pitch": pitch, "roll": roll})
    }

    /// `at` is in the room's own frame.
    fn add(&mut self, at: Vec3, size: Vec3, yaw: Angle) {
        let (at, size) = (self.in_the_world(at), size.to_array());
        let (mat, visible) = (self.rng.one_of(&["flat", "flat", "glass"]), !self.rng.one_in(10));
        self.boxes
            .push(json!({"at": at, "size": size, "yaw": yaw, "mat": mat, "visible": visible}));
    }

    fn inside(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| self.rng.between(-self.reach, self.reach));
        Vec3::new(x, Fx::ZERO, z)
    }

    fn spot(&mut self, rise: Fx) -> [Fx; 3] {
        let at = self.inside() + Vec3::up(rise);
        self.in_the_world(at)
    }

    fn in_the_world(&self, at: Vec3) -> [Fx; 3] {
        (self.middle + Rotation::from_yaw(self.yaw).apply(at)).to_array()
    }

    fn any_yaw(&mut self) -> Angle {
        if self.rng.one_in(2) { self.yaw } else { Angle::degrees(self.rng.below(360) as i32) }
    }
}

fn millimetres(rng: &mut Rng, least: i32, most: i32) -> Fx {
    rng.between(Fx::milli(least), Fx::milli(most))
}
