//! A match against bots: the real host, in this process, on the window's clock.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use ph_content::{Content, Override, plain};
use ph_recording::MatchWriter;
use ph_rules::{Act, Arena, Controls, Outfit, PlayerId, TICK_RATE, View, Wish};
use ph_server::{Host, MatchOptions, Secret};
use ph_view::Reel;

use crate::session::Kept;

/// After a longer stall than this the match loses the time, and does not race to catch up.
const LONGEST_FRAME_SECONDS: f32 = 0.5;

/// What a solo match is played with.
#[derive(Clone)]
pub struct SoloSetup {
    pub options: MatchOptions,
    pub wish: Wish,
    pub bots: Option<u32>,
}

impl SoloSetup {
    pub(crate) fn load(&self) -> Result<(Content, Vec<String>)> {
        Ok(self.options.load(self.bots.map(|bots| Override::new("minimum_players", bots + 1)))?)
    }
}

pub(crate) struct Solo {
    host: Host,
    me: PlayerId,
    writer: Option<MatchWriter>,
    pub kept: Kept,
    pub reel: Reel,
}

impl Solo {
    pub(crate) fn start(
        content: Content,
        wish: Wish,
        outfit: Outfit,
        secret: Secret,
        replays: io::Result<PathBuf>,
    ) -> Self {
        let mut host = Host::new(content, secret);
        let me = host.join("You".parse().expect("this is a name"), wish);
        host.act(Act::Dress(me, outfit));
        let (writer, kept) = match replays
            .map_err(|error| error.to_string())
            .and_then(|folder| start_recording(&host, &folder))
        {
            Ok((writer, path)) => (Some(writer), Kept::At(path)),
            Err(cause) => (None, Kept::Failed(cause)),
        };
        let mut solo = Self { host, me, writer, kept, reel: Reel::default() };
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
        if self.host.is_over() {
            self.close_recording();
        }
    }

    /// Writes out all that has been played, and marks the recording complete.
    pub(crate) fn close_recording(&mut self) {
        if let Some(Err(error)) =
            self.writer.take().map(|writer| writer.send(self.host.take_last_batches())?.finish())
        {
            self.fail(&error);
        }
    }

    fn tick(&mut self, controls: Option<Controls>) {
        if let Some(controls) = controls {
            self.host.control(self.me, controls);
        }
        self.host.tick();
        self.reel.push(self.host.view(self.me));

        let batches = self.host.take_batches();
        match self.writer.take().map(|writer| writer.send(batches)).transpose() {
            Ok(writer) => self.writer = writer,
            Err(error) => self.fail(&error),
        }
    }

    fn fail(&mut self, error: &io::Error) {
        if let Kept::At(path) = &self.kept {
            self.kept = Kept::Failed(at_path(path, error));
        }
    }
}

impl Drop for Solo {
    fn drop(&mut self) {
        self.close_recording();
    }
}

fn start_recording(host: &Host, folder: &Path) -> Result<(MatchWriter, PathBuf), String> {
    let (path, file) = ph_recording::create_match_file(folder, &host.arena().content().map.id)
        .map_err(|error| at_path(folder, &error))?;
    Ok((
        ph_recording::start_writing(file, host.header()).map_err(|error| at_path(&path, &error))?,
        path,
    ))
}

fn at_path(path: &Path, error: &io::Error) -> String {
    format!("{}: {error}", plain(&path.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use ph_content::DEFAULT_MAP;

    use super::*;

    fn start(replays: &Path) -> Solo {
        let options = MatchOptions { map: DEFAULT_MAP.into(), set: Vec::new(), folder: None };
        let (content, _) = SoloSetup { options, wish: Wish::Prop, bots: Some(1) }.load().unwrap();
        Solo::start(
            content,
            Wish::Prop,
            Outfit::default(),
            Secret::from_number(1),
            Ok(replays.into()),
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
        let (mut solo, other) = (start(folder.path()), start(folder.path()));
        solo.advance(0.4, |_| None);
        assert_ne!(solo.kept, other.kept);
        let (Kept::At(path), hash) = (solo.kept.clone(), solo.host.runner().now().hash) else {
            panic!("{}", solo.kept)
        };
        drop(solo);
        let recording = ph_recording::open(&path).unwrap();
        assert!(recording.is_complete());
        assert_eq!(recording.final_hash().unwrap(), Some(hash));
    }

    #[test]
    fn with_nowhere_to_record_the_match_says_so_and_goes_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut solo = start(file.path());
        solo.advance(0.5, |_| None);
        assert!(solo.kept.to_string().contains("not being recorded"));
        assert_eq!(solo.reel.view().tick.0, 31);
    }
}
