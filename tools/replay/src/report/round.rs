//! A round in words: how each player fared, and what happened.

use std::cmp::Reverse;

use maud::{Markup, html};
use ph_content::{Winner, plain};
use ph_lockstep::Tick;
use ph_recording::{RoundSummary, Summary, Time};
use ph_review::Mark;
use ph_rules::{Arena, Cause, MAX_PLAYERS, Side};

use super::story::{End, Life, Story};
use super::timeline;

const EVENTS_LISTED: usize = 200;

pub(super) fn heading(summary: &Summary, round: &RoundSummary) -> Markup {
    let outcome = match round.winner {
        Some(Winner::Draw) => "a draw".into(),
        Some(winner) => format!("the {winner} won"),
        None => "unfinished".into(),
    };
    let [from, to] = [round.first_tick, round.result_tick.unwrap_or(round.last_tick)]
        .map(|tick| summary.time_of(tick));
    html! { h3 { "Round " (round.round) ": " (outcome) " " span.note { (from) " to " (to) } } }
}

/// With no script, it takes a rule for each row to bring out the players whose boxes are ticked.
pub(super) fn style_for_picking() -> String {
    let rows = (0..MAX_PLAYERS).map(|nth| format!("div.round:has(.p{nth}:checked) .life.p{nth}"));
    rows.collect::<Vec<_>>().join(",") + " { opacity: 1; }"
}

pub(super) fn lives(
    arena: &Arena,
    summary: &Summary,
    round: &RoundSummary,
    story: &Story,
) -> Markup {
    let mut lives: Vec<_> = story.lives.iter().enumerate().collect();
    lives.sort_by_key(|(_, (_, life))| {
        let end = life.ends.last().filter(|_| !life.is_in).map(|end| end.tick);
        (life.side == Side::Hunters, Reverse(end.unwrap_or(Tick(u32::MAX))))
    });
    html! {
        table.lives {
            tr { th { "Player" } th { "Longest hide" } th { "End" } }
            @for (nth, (id, life)) in lives {
                tr {
                    td class=(life.class()) { label {
                        @if nth < MAX_PLAYERS { input type="checkbox" class={ "p" (nth) }; }
                        (summary.name_of(*id).unwrap_or("Somebody"))
                    } }
                    @match story.hides_of(*id).max_by_key(|hide| hide.ticks) {
                        Some(hide) => td { (plain(&arena.kind(hide.kind).prop.title)) ", " (Time(Tick(hide.ticks))) },
                        None => td.note { @if life.side == Side::Hunters { "hunter" } @else { "never settled" } }
                    }
                    td { (fate_of(life, summary, round)) }
                }
            }
        }
    }
}

/// The timeline's marks in words, for a screen that has no pointer.
pub(super) fn events(
    arena: &Arena,
    summary: &Summary,
    round: &RoundSummary,
    marks: &[Mark],
) -> Markup {
    let marks = &marks[marks.partition_point(|mark| mark.tick < round.first_tick)..];
    let marks = &marks[..marks.partition_point(|mark| mark.tick <= round.last_tick)];
    html! {
        @if !marks.is_empty() {
            details.events {
                summary { "What happened" }
                ul {
                    @for mark in marks.iter().take(EVENTS_LISTED) {
                        li { (summary.time_of(mark.tick)) " " (timeline::sign(mark.kind)) " " (timeline::words(mark, arena, summary)) }
                    }
                    @if marks.len() > EVENTS_LISTED { li.note { "and " (marks.len() - EVENTS_LISTED) " more" } }
                }
            }
        }
    }
}

fn fate_of(life: &Life, summary: &Summary, round: &RoundSummary) -> String {
    let name = |id| Option::and_then(id, |id| summary.name_of(id)).unwrap_or("somebody");
    let told = |end: &End| {
        let how = match end.cause {
            Cause::Found => format!("found by {}", name(end.by)),
            Cause::Decoy => "lost to the furniture".into(),
            Cause::Fell => "fell".into(),
            Cause::Left => "left".into(),
            Cause::Shot => "shot by the last prop".into(),
            Cause::Slain => "put out by an admin".into(),
        };
        format!("{how} at {}", summary.time_of(end.tick))
    };
    let last = match life.taken_over {
        Some((by, tick)) => {
            Some(format!("taken over by {} at {}", name(Some(by)), summary.time_of(tick)))
        }
        None => (life.is_in && round.winner.is_some()).then(|| "lasted".into()),
    };
    life.ends.iter().map(told).chain(last).collect::<Vec<_>>().join(", then ")
}
