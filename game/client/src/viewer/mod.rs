//! The replay viewer's window.

mod review;
mod timeline;

use std::time::Instant;

use eframe::egui::{Event, InputState, Key, PointerButton, Ui};
use glam::Vec3;
use ph_lockstep::Tick;
use ph_recording::Summary;
use ph_rules::{Phase, TICK_RATE};
use ph_view::Camera;

pub use review::{Review, Vantage};

use crate::canvas::Canvas;
use crate::hud::Hud;
use crate::keys::{Command, Keys};
use crate::mouse::Mouse;
use crate::{WindowError, window};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
const NORMAL_SPEED: usize = 3;
const SKIP_TICKS: u32 = 5 * TICK_RATE;
const LONGEST_FRAME_SECONDS: f32 = 0.5;
/// Metres a second, and with Shift held.
const FLYING_SPEEDS: [f32; 2] = [8.0, 30.0];

const KEY_LIST: [(&str, &str); 12] = [
    ("Space", "play, pause"),
    ("Left Right", "5 seconds"),
    ("Comma Stop", "one tick"),
    ("Up Down", "speed"),
    ("PgUp PgDn", "round"),
    ("N P", "follow a player"),
    ("F5", "eyes or chase"),
    ("O", "overview"),
    ("W A S D, Q E", "fly"),
    ("Right button", "look round"),
    ("Tab", "scores"),
    ("H", "hide this"),
];

struct Viewer {
    review: Review,
    summary: Summary,
    canvas: Canvas,
    vantage: Vantage,
    is_playing: bool,
    /// A place in `SPEEDS`.
    speed: usize,
    /// Why playing stopped, if the recording is damaged or differs here.
    fault: Option<String>,
    shows_help: bool,
    keys: Keys,
    mouse: Mouse,
    last_frame: Instant,
}

/// Opens a window that plays `review` from where it stands.
pub fn run_viewer(title: &str, review: Review, summary: Summary) -> Result<(), WindowError> {
    let person = summary.players.values().find(|player| !player.is_bot);
    let vantage = person
        .map_or(Vantage::Overview, |player| Vantage::Player { id: player.id, is_swapped: false });
    window::run(title, |gpu| Viewer {
        canvas: Canvas::new(&gpu, review.arena().clone()),
        review,
        summary,
        vantage,
        is_playing: true,
        speed: NORMAL_SPEED,
        fault: None,
        shows_help: true,
        keys: Keys::default(),
        mouse: Mouse::default(),
        last_frame: Instant::now(),
    })
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32()
            .min(LONGEST_FRAME_SECONDS);
        let aspect = ui.content_rect().aspect_ratio();
        let was_flying = self.flight() != Vec3::ZERO;
        if self.is_playing {
            self.play(seconds);
        }
        ui.input(|input| self.read_keys(input));
        let is_looking = ui.input(|input| input.pointer.button_down(PointerButton::Secondary));
        let turn = self.mouse.turn(ui, window, is_looking);
        if is_looking || self.flight() != Vec3::ZERO {
            // After an idle spell, the time since the last frame was not spent flying.
            self.fly(if was_flying { seconds } else { 0.0 }, turn, aspect);
        }

        let frame = self.review.frame(self.vantage, aspect);
        self.canvas.paint(ui, &frame);
        let hud = Hud::new(ui, self.review.arena(), &self.review.reel);
        hud.name_tags(&frame, true);
        hud.clock();
        hud.feed();
        if self.keys.is_held(Command::Scores)
            || matches!(self.review.view().phase, Phase::Result(_) | Phase::Over)
        {
            hud.scores();
        }
        if self.shows_help {
            hud.key_list(
                -timeline::HEIGHT,
                KEY_LIST.into_iter().map(|(keys, meaning)| (keys.into(), meaning)),
            );
        }
        self.timeline(ui);
        if self.is_playing || is_looking || self.flight() != Vec3::ZERO {
            ui.request_repaint();
        }
    }
}

impl Viewer {
    fn tick(&self) -> Tick {
        self.review.view().tick
    }

    fn play(&mut self, seconds: f32) {
        let due = self.review.reel.share + seconds * SPEEDS[self.speed] * TICK_RATE as f32;
        let target = self.tick() + due as u32;
        self.go_to(target);
        self.is_playing &= self.tick() == target;
        if self.is_playing {
            self.review.reel.share = due.fract();
        }
    }

    fn go_to(&mut self, tick: Tick) {
        let recording = self.review.recording();
        let tick = tick.clamp(recording.first_tick(), recording.last_tick());
        self.fault = self.review.go_to(tick).err().map(|fault| fault.to_string());
        self.is_playing &= self.fault.is_none();
    }

    fn toggle_playing(&mut self) {
        if !self.is_playing && self.tick() == self.review.recording().last_tick() {
            self.go_to(Tick(0));
        }
        self.is_playing ^= true;
    }

    fn read_keys(&mut self, input: &InputState) {
        self.keys.read(input);
        for event in &input.events {
            let &Event::Key { key, pressed: true, repeat, .. } = event else { continue };
            let now = self.tick();
            let round_starts = self.summary.rounds.iter().map(|round| round.first_tick);
            match key {
                Key::Space if !repeat => self.toggle_playing(),
                Key::ArrowLeft => self.go_to(now - SKIP_TICKS),
                Key::ArrowRight => self.go_to(now + SKIP_TICKS),
                Key::Comma | Key::Period => {
                    self.is_playing = false;
                    self.go_to(if key == Key::Comma { now - 1 } else { now + 1 });
                }
                Key::Home => self.go_to(Tick(0)),
                Key::End => self.go_to(Tick(u32::MAX)),
                Key::PageUp => self.go_to(
                    round_starts.rev().find(|start| *start + TICK_RATE < now).unwrap_or_default(),
                ),
                Key::PageDown => self.go_to(
                    round_starts.filter(|start| *start > now).min().unwrap_or(Tick(u32::MAX)),
                ),
                Key::ArrowUp => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                Key::ArrowDown => self.speed = self.speed.saturating_sub(1),
                Key::N | Key::P => self.follow_another(key == Key::N),
                Key::O => self.vantage = Vantage::Overview,
                Key::H => self.shows_help ^= true,
                Key::F5 => {
                    if let Vantage::Player { is_swapped, .. } = &mut self.vantage {
                        *is_swapped ^= true;
                    }
                }
                _ => {}
            }
        }
    }

    fn follow_another(&mut self, is_next: bool) {
        let mut ids: Vec<_> = self
            .review
            .view()
            .standings
            .iter()
            .filter(|standing| standing.is_in)
            .map(|standing| standing.id)
            .collect();
        if !is_next {
            ids.reverse();
        }
        let after = match self.vantage {
            Vantage::Player { id: now, .. } => {
                ids.iter().find(|id| **id != now && (**id > now) == is_next)
            }
            _ => None,
        };
        self.vantage = after
            .or(ids.first())
            .map_or(self.vantage, |&id| Vantage::Player { id, is_swapped: false });
    }

    /// Right, up and back. Q and E are down and up, as in most editors.
    fn flight(&self) -> Vec3 {
        let axis = |less, more| f32::from(self.keys.axis(less, more));
        Vec3::new(
            axis(Command::Left, Command::Right),
            axis(Command::Face, Command::Become),
            axis(Command::Forward, Command::Back),
        )
    }

    /// Takes off from wherever the camera is.
    fn fly(&mut self, seconds: f32, turn: glam::Vec2, aspect: f32) {
        let Camera { mut eye, mut look, cut_above } =
            self.review.frame(self.vantage, aspect).camera;
        look.turn(turn);
        let (flight, speed) =
            (self.flight(), FLYING_SPEEDS[usize::from(self.keys.is_held(Command::Walk))]);
        eye += (look.rotation() * flight.with_y(0.0) + Vec3::Y * flight.y) * speed * seconds;
        // The roof comes back once the camera is under it.
        self.vantage = Vantage::Free(Camera {
            eye,
            look,
            cut_above: cut_above.filter(|height| eye.y > *height),
        });
    }
}
