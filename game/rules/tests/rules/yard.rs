//! The one way that these tests set a scene.

use std::sync::Arc;

use ph_content::{Content, Override, parse_map};
pub(crate) use ph_content::{Weapon, Winner};
use ph_lockstep::Simulation;
pub(crate) use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Footing, Motion};
pub(crate) use ph_rules::*;
use serde_json::Value;
pub(crate) use serde_json::json;

pub(crate) const ANN: PlayerId = PlayerId(0);
pub(crate) const BOB: PlayerId = PlayerId(1);
pub(crate) const CAT: PlayerId = PlayerId(2);
pub(crate) const DOT: PlayerId = PlayerId(3);

pub(crate) const CHAIR: &str = "furniture_chair";
pub(crate) const BOOKS: &str = "furniture_books";
pub(crate) const SOFA: &str = "furniture_lounge_sofa";
pub(crate) const RUG: &str = "furniture_rug_rectangle";

pub(crate) fn v(x: f64, y: f64, z: f64) -> Vec3 {
    [x, y, z].map(|part| Fx::from_f64(part).unwrap()).into()
}

/// A floor of 200 m, with one of each of `kinds` in a row along z = -40, and any further boxes.
pub(crate) fn arena(kinds: &[&str], boxes: &[Value], settings: &str) -> Arc<Arena> {
    let floor = json!({"at": [0, -0.5, 0], "size": [200, 1, 200]});
    let props: Vec<Value> = (0..)
        .zip(kinds)
        .map(|(n, id)| json!({"id": id, "at": [n % 18 * 10 - 90, 0, -40 - n / 18 * 6]}))
        .collect();
    let boxes = [&[floor], boxes].concat();
    let spawns = json!({"props": [{"at": [0, 0, 0]}], "hunters": [{"at": [0, 0, 10]}]});
    let map = json!({"format": 1, "kind": "prophunt_map", "id": "yard", "boxes": boxes, "props": props, "spawns": spawns});
    let quick = "warmup_seconds=0 hide_seconds=1 intermission_seconds=0.1";
    let overrides: Vec<Override> = quick
        .split(' ')
        .chain(settings.split_whitespace())
        .map(|text| text.parse().unwrap())
        .collect();
    Arc::new(Arena::new(
        Content::new(parse_map(&map.to_string()).unwrap().map, &overrides).unwrap(),
    ))
}

pub(crate) fn joining(player: PlayerId, wish: Wish) -> Act {
    Act::Join { player, name: format!("Player {}", player.0).parse().unwrap(), is_bot: false, wish }
}

#[derive(Clone)]
pub(crate) struct Yard {
    pub arena: Arc<Arena>,
    pub state: State,
    past: Past,
    /// The latest tick's.
    pub events: Vec<Event>,
    /// All since the test last took them.
    log: Vec<Event>,
}

impl Yard {
    /// In the warm-up, with players 0, 1, 2… who have these wishes.
    pub(crate) fn warm_up(arena: Arc<Arena>, wishes: &[Wish]) -> Self {
        let mut yard = Self {
            state: PropHunt::start(&arena),
            arena,
            past: Past::default(),
            events: vec![],
            log: vec![],
        };
        yard.acts((0..).zip(wishes).map(|(id, wish)| joining(PlayerId(id), *wish)));
        yard
    }

    /// In the hide. Bob hunts, and the other players are props.
    pub(crate) fn hide(arena: Arc<Arena>, players: usize) -> Self {
        let wishes: Vec<Wish> =
            (0..players).map(|id| if id == 1 { Wish::Hunter } else { Wish::Prop }).collect();
        let mut yard = Self::warm_up(arena, &wishes);
        yard.start_round(1);
        yard
    }

    /// In the seek, with the four usual kinds of furniture.
    pub(crate) fn seek(players: usize, settings: &str) -> Self {
        let mut yard = Self::hide(arena(&[CHAIR, BOOKS, SOFA, RUG], &[], settings), players);
        yard.wait_for_the_seek();
        yard
    }

    pub(crate) fn start_round(&mut self, seed: u8) {
        while !self.state.is_round_due() {
            self.wait(1);
        }
        self.acts([Act::StartRound(blake3::hash(&[seed]).into())]);
    }

    pub(crate) fn wait_for_the_seek(&mut self) {
        while self.state.phase == Phase::Hide {
            self.wait(1);
        }
        self.log.clear();
    }

    pub(crate) fn step(&mut self, input: &TickInput) {
        self.events.clear();
        PropHunt::step(&self.arena, &mut self.state, &mut self.past, input, &mut self.events);
        self.log.extend(&self.events);
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(&TickInput::default()));
    }

    pub(crate) fn acts(&mut self, acts: impl IntoIterator<Item = Act>) {
        self.step(&TickInput { acts: acts.into_iter().collect(), controls: vec![] });
    }

    pub(crate) fn control(&mut self, controls: &[(PlayerId, Controls)]) {
        self.step(&TickInput { acts: vec![], controls: controls.into() });
    }

    pub(crate) fn pressing(&self, player: PlayerId, action: Action) -> (PlayerId, Controls) {
        (player, Controls { action: Some(action), ..Controls::idle(self.body(player).aim) })
    }

    pub(crate) fn press(&mut self, player: PlayerId, action: Action) {
        self.control(&[self.pressing(player, action)]);
    }

    pub(crate) fn run(&mut self, player: PlayerId, direction: Vec3, ticks: u32) {
        let mut controls = Controls::idle(self.body(player).aim);
        controls.head(direction);
        (0..ticks).for_each(|_| self.control(&[(player, controls)]));
    }

    pub(crate) fn firing(&self, player: PlayerId, at: Vec3) -> (PlayerId, Controls) {
        (
            player,
            Controls {
                fire: true,
                ..Controls::idle(Aim::along(at - self.body(player).eye(&self.arena)))
            },
        )
    }

    /// Waits until the weapon is ready, and fires once.
    pub(crate) fn shoot(&mut self, player: PlayerId, at: Vec3) {
        self.wait(1);
        while self
            .body(player)
            .arms()
            .is_some_and(|arms| self.state.tick < arms.ready_at || arms.reloaded_at.is_some())
        {
            self.wait(1);
        }
        self.control(&[self.firing(player, at)]);
    }

    pub(crate) fn put(&mut self, player: PlayerId, feet: Vec3) {
        self.body_mut(player).motion = Motion::at(Footing { feet, floor: Some(feet.y) });
    }

    pub(crate) fn piece(&self, kind: &str) -> (PieceId, Placed) {
        let mut pieces = self.arena.pieces().map(|(id, piece)| (id, piece.placed));
        pieces.find(|(_, placed)| self.arena.kind(placed.kind).prop.id == kind).unwrap()
    }

    /// Goes to the piece, tries to become it, and comes back.
    pub(crate) fn wear(&mut self, player: PlayerId, kind: &str) {
        let (motion, (id, placed)) = (self.body(player).motion, self.piece(kind));
        self.put(
            player,
            placed.origin + Vec3::Z * (self.arena.kind(placed.kind).prop.size.z.half() + Fx::ONE),
        );
        self.press(player, Action::Become(id));
        self.body_mut(player).motion = motion;
    }

    pub(crate) fn player(&self, player: PlayerId) -> &Player {
        self.state.player(player).unwrap()
    }

    pub(crate) fn body(&self, player: PlayerId) -> &Body {
        self.player(player).body.as_ref().unwrap()
    }

    pub(crate) fn body_mut(&mut self, player: PlayerId) -> &mut Body {
        self.state.players.iter_mut().find(|each| each.id == player).unwrap().body.as_mut().unwrap()
    }

    pub(crate) fn feet(&self, player: PlayerId) -> [f64; 3] {
        self.body(player).motion.position.to_array().map(Fx::to_f64)
    }

    pub(crate) fn health(&self, player: PlayerId) -> u32 {
        self.body(player).health.points(self.body(player).max_health(&self.arena))
    }

    pub(crate) fn hunters(&self) -> Vec<u32> {
        self.state
            .players
            .iter()
            .filter(|player| player.side == Some(Side::Hunters))
            .map(|player| player.id.0)
            .collect()
    }

    pub(crate) fn view(&self, player: PlayerId) -> View {
        View::new(&self.arena, &self.state, &self.events, Viewer::Player(player))
    }

    /// How many of the events since the last call are like this.
    pub(crate) fn count(&mut self, is_like: impl Fn(&What) -> bool) -> usize {
        self.log.drain(..).filter(|event| is_like(&event.what)).count()
    }

    pub(crate) fn refusal(&self) -> Option<Refusal> {
        self.events.iter().find_map(|event| {
            if let What::Refused { reason } = event.what { Some(reason) } else { None }
        })
    }
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
