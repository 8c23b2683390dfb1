//! `ph-map`, run as its users run it.

mod building;
mod built_in;
mod checking;
mod files;
mod furnishing;
mod looking;
mod refusals;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use ph_content::{Content, Map, Material, parse_map};
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Arena, Surface};
use tempfile::TempDir;

/// The least that a plan needs. It is four lines long.
const LAWN: &str =
    "map lawn\nground grass -20 -20 20 20\nspawn props -15 15\nspawn hunters 15 15\n";

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ph-map"));
        command.current_dir(self.0.path()).args(args).env("PH_HOME", self.0.path());
        command
    }

    fn run(&self, args: &[&str]) -> Outcome {
        let output = self.command(args).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { code: output.status.code().unwrap(), out, err }
    }

    fn build(&self, plan: impl AsRef<[u8]>) -> Outcome {
        self.write("a.plan", plan).run(&["build", "a.plan", "-o", "a.json"])
    }
}

/// The lawn, with these lines added.
fn built(lines: &str) -> Map {
    let folder = Folder::new();
    let outcome = folder.build(format!("{LAWN}{lines}"));
    assert_eq!((outcome.code, outcome.err.as_str()), (0, ""));
    parse_map(&folder.read("a.json")).unwrap().map
}

fn arena_of(map: &Map) -> Arena {
    Arena::new(Content::new(map.clone(), &[]).unwrap())
}

/// How far a ray goes, in millimetres, and the material of the box that stops it.
fn first_box(map: &Map, from: [i32; 3], direction: Vec3) -> Option<(i32, Material)> {
    let (arena, origin) = (arena_of(map), Vec3::from(from.map(Fx::milli)));
    let ray = Ray { origin, direction, length: Fx::int(15) };
    let distance = arena.world().only(Surface::is_wall).cast(&ray)?.distance;
    let inside = ray.at(distance + Fx::milli(1));
    let stop = map.boxes.iter().find(|each| {
        let turn = ph_math::Rotation::from_yaw(each.yaw);
        let local = turn.undo(inside - each.at).map(Fx::abs) - each.size.map(Fx::half);
        each.solid && local.to_array().iter().all(|part| *part <= Fx::ZERO)
    });
    Some((distance.to_milli(), stop?.mat))
}
