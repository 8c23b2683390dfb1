//! What the host has said beside the match: chat, the vote and the player's progress.

use std::collections::VecDeque;

use ph_protocol::{Ballot, Line, Notice, tidy_words};
use ph_recording::{Achievement, Statistics};

const LINES_KEPT: usize = 200;
const LINE_SECONDS: f64 = 14.0;
const TOAST_SECONDS: f64 = 6.0;

/// Times are in seconds, on the window's clock.
#[derive(Default)]
pub(super) struct Inbox {
    lines: VecDeque<(f64, Line)>,
    /// Each with when it goes.
    toasts: VecDeque<(f64, &'static Achievement)>,
    pub may_talk: bool,
    pub is_a_lobby: bool,
    pub ballot: Option<Ballot>,
    pub progress: Option<Statistics>,
}

impl Inbox {
    pub(super) fn take(&mut self, now: f64, notice: Notice) {
        match notice {
            Notice::Line(line) => {
                self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT - 1));
                self.lines.push_back((now, Line { text: tidy_words(&line.text), ..line }));
            }
            Notice::MayTalk(may_talk) => self.may_talk = may_talk,
            Notice::IsALobby(is_so) => self.is_a_lobby = is_so,
            Notice::Ballot(ballot) => self.ballot = ballot,
            Notice::Progress(statistics) => {
                self.toasts.retain(|(until, _)| now < *until);
                // The first only says what the player came with.
                for earned in
                    self.progress.iter().flat_map(|before| statistics.achievements_since(before))
                {
                    let from = self.toasts.back().map_or(now, |(until, _)| *until);
                    self.toasts.push_back((from + TOAST_SECONDS, earned));
                }
                self.progress = Some(statistics);
            }
        }
    }

    pub(super) fn history(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().map(|(_, line)| line)
    }

    pub(super) fn fresh_lines(&self, now: f64) -> Vec<&Line> {
        self.lines
            .iter()
            .filter(|(came, _)| now < came + LINE_SECONDS)
            .map(|(_, line)| line)
            .collect()
    }

    /// One at a time.
    pub(super) fn toast(&self, now: f64) -> Option<&'static Achievement> {
        self.toasts.iter().find(|(until, _)| now < *until).map(|(_, earned)| *earned)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde::de::value::{Error, MapDeserializer, SeqDeserializer};

    use super::*;

    fn progress(counts: &[(&'static str, u32)]) -> Notice {
        let map = MapDeserializer::<_, Error>::new(counts.iter().copied());
        Notice::Progress(Statistics::deserialize(SeqDeserializer::new([map].into_iter())).unwrap())
    }

    #[test]
    fn only_what_is_newly_earned_is_toasted_and_each_in_its_turn() {
        let mut inbox = Inbox::default();
        inbox.take(0.0, progress(&[("survived", 1)]));
        assert_eq!(inbox.toast(0.0), None);
        inbox.take(10.0, progress(&[("survived", 2), ("finds", 4), ("most_finds", 4)]));
        let titles = [10.0, 17.0, 23.0].map(|now| inbox.toast(now).map(|earned| earned.title));
        assert_eq!(titles, [Some("That chair blinked"), Some("Spring clean"), None]);
    }

    #[test]
    fn a_line_shows_for_fourteen_seconds_as_one_plain_line_and_stays_in_the_history() {
        let mut inbox = Inbox::default();
        inbox.take(1.0, Notice::Line(Line { from: None, text: "one\ntwo\u{202e}".into() }));
        assert_eq!([14.9, 15.1].map(|now| inbox.fresh_lines(now).len()), [1, 0]);
        assert_eq!(inbox.history().next().unwrap().text, "one two");
    }
}
