//! A match against bots: the real host, in this process, on the window's clock.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ph_content::{Content, Override};
use ph_host::{Host, MatchOptions, Skill};
use ph_rules::{Act, Arena, Controls, Name, Outfit, PlayerId, TICK_RATE, View, Wish};
use ph_view::Reel;

use crate::logbook::Logbook;
use crate::shell::Report;

/// After a longer stall than this the match loses the time, and does not race to catch up.
const LONGEST_FRAME_SECONDS: f32 = 0.5;

/// What a solo match is played with.
#[derive(Clone)]
pub struct SoloSetup {
    pub options: MatchOptions,
    pub wish: Wish,
    pub bots: Option<u32>,
    /// With none, the default, or in hosting what the server's settings say.
    pub skill: Option<Skill>,
}

impl SoloSetup {
    pub(crate) fn load(&self) -> Result<(Content, Vec<String>)> {
        self.options.load(self.bots.map(|bots| Override::new("minimum_players", bots + 1)))
    }
}

pub(crate) struct Solo {
    host: Host,
    me: PlayerId,
    pub logbook: Logbook,
    pub reel: Reel,
}

impl Solo {
    pub(crate) fn start(
        mut host: Host,
        name: Option<Name>,
        wish: Wish,
        outfit: Outfit,
        home: io::Result<PathBuf>,
        report: Report,
    ) -> Self {
        let me = host.join(name.unwrap_or_else(|| "You".parse().expect("this is a name")), wish);
        host.act(Act::Dress(me, outfit));
        let mut solo = Self {
            logbook: Logbook::open(home, &host, me, report),
            host,
            me,
            reel: Reel::default(),
        };
        solo.tick(None);
        solo
    }

    pub(crate) fn arena(&self) -> &Arc<Arena> {
        self.host.arena()
    }

    /// Plays the ticks that fall within the next `seconds`, and leaves the reel between the last
    /// two. `controls` is asked for each tick's, and is shown the view before it.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        mut controls: impl FnMut(&View) -> Option<Controls>,
    ) {
        let mut due = self.reel.share + seconds.min(LONGEST_FRAME_SECONDS) * TICK_RATE as f32;
        while due >= 1.0 && !self.host.is_over() {
            self.tick(controls(self.reel.view()));
            due -= 1.0;
        }
        self.reel.share = due.min(1.0);
        self.logbook.catch_up();
    }

    /// Writes out all that has been played, and marks the recording complete.
    pub(crate) fn close(&mut self) {
        self.logbook.close(&mut self.host);
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn all_so_far(&mut self) -> &[u8] {
        self.logbook.all_so_far(&mut self.host)
    }

    fn tick(&mut self, controls: Option<Controls>) {
        if let Some(controls) = controls {
            self.host.control(self.me, controls);
        }
        self.host.tick();
        self.reel.push(self.host.view(self.me));
        self.logbook.follow(&mut self.host);
    }
}

impl Drop for Solo {
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use ph_content::DEFAULT_MAP;
    use ph_host::Secret;
    use ph_protocol::Notice;
    use ph_recording::Statistic;

    use super::*;
    use crate::session::Kept;

    fn start(home: &Path) -> Solo {
        let set = [
            "warmup_seconds=3",
            "hide_seconds=1",
            "round_seconds=1",
            "rounds_per_map=2",
            "intermission_seconds=1",
        ]
        .map(|text| text.parse().unwrap())
        .into();
        let options = MatchOptions { map: DEFAULT_MAP.into(), set, folder: None };
        let (content, _) =
            SoloSetup { options, wish: Wish::Prop, bots: Some(1), skill: Some(Skill::Easy) }
                .load()
                .unwrap();
        Solo::start(
            Host::new(content, Secret::from_number(1)),
            None,
            Wish::Prop,
            Outfit::default(),
            Ok(home.into()),
            |_| {},
        )
    }

    #[test]
    fn a_steady_walker_is_drawn_at_a_steady_speed_at_any_frame_rate() {
        let folder = tempfile::tempdir().unwrap();
        for frames_a_second in [23.0, 60.0, 75.0, 144.0] {
            let mut solo = start(folder.path());
            let creep =
                |view: &View| Some(Controls { forward: 10, ..Controls::idle(view.body?.aim) });
            let drawn_at = |solo: &Solo| {
                ph_view::to_glam(
                    solo.reel
                        .subject(solo.reel.view().body.unwrap().handle)
                        .unwrap()
                        .sighting
                        .figure
                        .feet,
                )
            };
            solo.advance(0.1, creep);
            for _ in 0..frames_a_second as u32 / 2 {
                let before = drawn_at(&solo);
                solo.advance(1.0 / frames_a_second, creep);
                let speed = drawn_at(&solo).distance(before) * frames_a_second;
                assert!((speed - 6.5 * 10.0 / 127.0).abs() < 0.005, "{speed} at {frames_a_second}");
            }
        }
    }

    #[test]
    fn a_match_that_is_left_early_is_recorded_to_its_last_tick_and_never_over_another() {
        let folder = tempfile::tempdir().unwrap();
        let mut solo = start(folder.path());
        let other = start(folder.path());
        solo.advance(0.4, |_| None);
        assert_ne!(solo.logbook.kept, other.logbook.kept);
        let (Kept::At(path), hash) = (solo.logbook.kept.clone(), solo.host.runner().now().hash)
        else {
            panic!("{}", solo.logbook.kept)
        };
        drop(solo);
        let recording = ph_recording::open(&path).unwrap();
        assert!(recording.is_complete());
        assert_eq!(recording.final_hash().unwrap(), Some(hash));
    }

    #[test]
    fn finished_rounds_count_from_one_match_to_the_next_and_an_unfinished_one_does_not() {
        let home = tempfile::tempdir().unwrap();
        // Both rounds; then the first, and a part of the second.
        for (seconds, played) in [(12, 0), (7, 2), (0, 3)] {
            let mut solo = start(home.path());
            let Notice::Progress(so_far) = &solo.logbook.notices[0] else { panic!("no progress") };
            assert_eq!(so_far.get(Statistic::Played), played);
            (0..2 * seconds).for_each(|_| solo.advance(0.5, |_| None));
        }
    }

    #[test]
    fn with_nowhere_to_record_the_match_says_so_and_goes_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut solo = start(file.path());
        solo.advance(0.5, |_| None);
        assert!(solo.logbook.kept.to_string().contains("not being recorded"));
        assert_eq!(solo.reel.view().tick.0, 31);
    }
}
