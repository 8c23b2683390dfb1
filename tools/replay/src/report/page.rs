//! The page. It has no script and fetches nothing, and its template escapes all that users wrote.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use ph_content::{Layout, Map, Winner, plain};
use ph_lockstep::Tick;
use ph_recording::{RoundSummary, Summary, Time, Track};
use ph_review::{FloorPlan, MarkKind, Marks};
use ph_rules::{Arena, Cause, Side};

use super::drawing::{self, class_of};
use super::story::{Life, Story};
use super::totals::Totals;
use crate::opened::Opened;

/// Every round is counted, but more floor plans than this would make the page slow to open.
const ROUNDS_DRAWN: usize = 48;

#[derive(Default)]
pub(super) struct Page {
    /// Why each file that could not be read is not here.
    pub left_out: Vec<String>,
    totals: Totals,
    sections: Vec<Markup>,
    /// The maps that rounds have been drawn on, each with its storeys.
    plans: Vec<(Map, Layout, Markup)>,
    rounds: usize,
    counted: BTreeSet<RoundKey>,
}

/// What tells a round from any other, and is the same in every copy and cut of it: the tick of its
/// result, and the hashes there.
type RoundKey = (Tick, Vec<Option<[u8; 2]>>);

/// `None` unless the recording has the round from its start to its result.
fn key_of(opened: &Opened, round: &RoundSummary) -> Option<RoundKey> {
    let end = round.result_tick.filter(|_| round.first_tick > opened.summary.first_tick)?;
    let hash = |back: u32| opened.recording.short_hash((end - back).max(round.first_tick)).ok();
    Some((end, (0..4).map(hash).collect()))
}

/// What the reader should know of a recording.
#[derive(Default)]
pub(super) struct Remarks {
    pub warnings: Vec<String>,
    pub damage: Vec<String>,
}

impl Page {
    pub(super) fn matches(&self) -> usize {
        self.sections.len()
    }

    pub(super) fn outline(&self) -> String {
        let count = |count: u64, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let (matches, rounds) = (self.matches() as u64, self.totals.rounds_finished());
        format!(
            "{}, {}",
            count(matches, "recording", "recordings"),
            count(rounds, "whole round", "whole rounds")
        )
    }

    pub(super) fn add(&mut self, opened: &Opened) -> Result<Remarks> {
        let (track, summary) = (opened.named(Track::new(&opened.recording))?, &opened.summary);
        let keys: Vec<Option<RoundKey>> =
            summary.rounds.iter().map(|round| key_of(opened, round)).collect();
        if keys.iter().any(Option::is_some)
            && keys.iter().flatten().all(|key| self.counted.contains(key))
        {
            return Ok(Remarks::default());
        }
        let mut marks = Marks::default();
        while marks.read_more(&opened.recording) {}

        let mut damage: Vec<String> = summary.damage.iter().map(ToString::to_string).collect();
        let mut rounds = Vec::new();
        for (round, key) in summary.rounds.iter().zip(keys) {
            let story = Story::read(opened, &track, round);
            damage.extend(story.damage.iter().map(ToString::to_string));
            if key.is_some_and(|key| self.counted.insert(key)) {
                self.totals.add(&track.arena, round, &story);
            }
            self.rounds += 1;
            if self.rounds <= ROUNDS_DRAWN {
                rounds.push(self.round(&track.arena, summary, round, &story));
            }
        }
        damage.sort();
        damage.dedup();
        let remarks = Remarks {
            warnings: opened.warning().into_iter().chain(opened.other_rules()).collect(),
            damage: damage.iter().map(|damage| format!("{}: {damage}", opened.name)).collect(),
        };

        // The page is for sharing, so it does not say where on the disk the recording is.
        let folder =
            opened.name.rfind(std::path::is_separator).map_or("", |end| &opened.name[..=end]);
        self.sections.push(html! {
            details.match open[self.sections.is_empty()] {
                summary { h2 { (summary.map_name) } " " span.note { (opened.name[folder.len()..]) ", " (summary.time_of(summary.last_tick)) } }
                @for remark in remarks.warnings.iter().chain(&remarks.damage) { p.warning { (remark[folder.len()..]) } }
                (drawing::timeline(&track.arena, summary, marks.all()))
                p.note { @for kind in MarkKind::ALL { span class={ "mark " (kind.title()) } { (kind.sign()) } " " (kind.title()) " " } }
                (scores(summary))
                @for round in rounds { (round) }
            }
        });
        Ok(remarks)
    }

    fn round(
        &mut self,
        arena: &Arena,
        summary: &Summary,
        round: &RoundSummary,
        story: &Story,
    ) -> Markup {
        let plan = self.plan_of(arena);
        let layout = &self.plans[plan].1;
        let outcome = match round.winner {
            Some(Winner::Draw) => "a draw".into(),
            Some(winner) => format!("the {winner} won"),
            None => "unfinished".into(),
        };
        let mut lives: Vec<_> = story.lives.iter().collect();
        lives.sort_by_key(|(_, life)| {
            (life.side == Side::Hunters, Reverse(life.end.map_or(Tick(u32::MAX), |end| end.tick)))
        });
        html! {
            h3 { "Round " (round.round) ": " (outcome) }
            div.round {
                div.plans {
                    @for storey in 0..layout.floors.len() {
                        (drawing::round_on_a_plan(&format!("plan-{plan}-{storey}"), layout, storey, arena, summary, story))
                    }
                }
                table.lives {
                    tr { th { "Player" } th { "Longest hide" } th {} th { "End" } }
                    @for (id, life) in lives {
                        @let hide = story.hides.iter().filter(|hide| hide.player == *id).max_by_key(|hide| hide.ticks);
                        tr {
                            td class=(class_of(life.side)) { (summary.name_of(*id).unwrap_or("Somebody")) }
                            @match hide {
                                Some(hide) => { td { (plain(&arena.kind(hide.kind).prop.title)) } td { (Time(Tick(hide.ticks))) } }
                                None => td.note colspan="2" { @if life.side == Side::Hunters { "hunter" } @else { "never settled" } }
                            }
                            td { (end_of(life, summary, round)) }
                        }
                    }
                }
            }
        }
    }

    /// The place among the plans of this map's, which is drawn if it has not been.
    fn plan_of(&mut self, arena: &Arena) -> usize {
        let map = &arena.content().map;
        self.plans.iter().position(|(drawn, ..)| drawn == map).unwrap_or_else(|| {
            let (plan, layout) = (self.plans.len(), Layout::of(arena.content()));
            let storeys = html! {
                @for storey in 0..layout.floors.len() {
                    (drawing::floor_plan(&format!("plan-{plan}-{storey}"), &FloorPlan::new(arena, &layout, storey)))
                }
            };
            self.plans.push((map.clone(), layout, storeys));
            plan
        })
    }

    pub(super) fn finish(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Prop Hunt: " (self.outline()) }
                style { (PreEscaped(include_str!("page.css"))) }
                svg width="0" height="0" { defs { @for (.., storeys) in &self.plans { (storeys) } } }
                h1 { "Prop Hunt " span.note { (self.outline()) } }
                @if !self.left_out.is_empty() { p.warning { "Files left out, since they could not be read: " (self.left_out.len()) } }
                (self.totals.win_rates())
                (self.totals.best_disguises())
                p.note {
                    "On the floor plans, props' paths are solid and blue, and hunters' are dashed and orange. A circle is a hide, "
                    "larger the longer it lasted, and a cross is where somebody went out. Point at any of them for more."
                    @if self.rounds > ROUNDS_DRAWN { " Only the first " (ROUNDS_DRAWN) " rounds are drawn." }
                }
                @for section in &self.sections { (section) }
            }
        };
        page.into_string()
    }
}

fn scores(summary: &Summary) -> Markup {
    let mut players: Vec<_> = summary.players.values().collect();
    players.sort_by_key(|player| Reverse(player.points));
    html! {
        ol.scores {
            @for player in players {
                li { (player.name) @if player.is_bot { span.note { " bot" } } b { (player.points.map_or("left".into(), |points| points.to_string())) } }
            }
        }
    }
}

fn end_of(life: &Life, summary: &Summary, round: &RoundSummary) -> String {
    let Some(end) = life.end else {
        return if round.winner.is_some() { "lasted" } else { "" }.into();
    };
    let how = match end.cause {
        Cause::Found => {
            format!("found by {}", end.by.and_then(|id| summary.name_of(id)).unwrap_or("somebody"))
        }
        Cause::Decoy => "lost to the furniture".into(),
        Cause::Fell => "fell".into(),
        Cause::Left => "left".into(),
        Cause::Shot => "shot by the last prop".into(),
        Cause::Slain => "put out by an admin".into(),
    };
    format!("{how} at {}", summary.time_of(end.tick))
}
