//! The page. It has no script and fetches nothing, and its template escapes all that users wrote.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use ph_content::{Layout, Map};
use ph_recording::{Summary, Track};
use ph_review::{FloorPlan, Marks};
use ph_rules::Arena;

use super::copies::{Extent, Fingerprint};
use super::plan::{Storey, floor_plan};
use super::round;
use super::story::Story;
use super::timeline::timeline;
use super::totals::Totals;
use crate::opened::Opened;

/// Every round is counted, but more floor plans than this would make the page slow to open.
const ROUNDS_DRAWN: usize = 48;
/// A longer list of the files that were left out is folded, or it would bury the figures.
const FILES_UNFOLDED: usize = 5;

#[derive(Default)]
pub(super) struct Page {
    /// The name of each file that is not here, and why.
    left_out: Vec<(String, String)>,
    totals: Totals,
    sections: Vec<Markup>,
    /// The maps that rounds have been drawn on, each with its storeys.
    plans: Vec<(Map, Layout, Markup)>,
    rounds: usize,
    counted: BTreeSet<Fingerprint>,
}

/// The page is for sharing, so it does not say where on the disk a recording is.
pub(super) fn without_folder(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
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

    pub(super) fn leave_out(&mut self, path: &str, why: String) {
        self.left_out.push((without_folder(path).into(), why));
    }

    pub(super) fn add(&mut self, opened: &Opened, extent: &Extent) -> Result<Remarks> {
        let (track, summary) = (opened.named(Track::new(&opened.recording))?, &opened.summary);
        let arena = &track.arena;
        let mut marks = Marks::default();
        while marks.read_more(&opened.recording) {}

        let mut damage: Vec<String> = summary.damage.iter().map(ToString::to_string).collect();
        let mut rounds = Vec::new();
        for round in &summary.rounds {
            let story = Story::read(opened, &track, round);
            damage.extend(story.damage.iter().map(ToString::to_string));
            let fingerprint = extent.whole_rounds.get(&round.round);
            let why_not_counted = match fingerprint.map(|it| self.counted.insert(it.clone())) {
                Some(true) => None,
                Some(false) => Some("It is in another recording too, and is counted once."),
                None => Some("A part of it is missing, so it is not counted from this recording."),
            };
            if why_not_counted.is_none() {
                self.totals.add(arena, round, &story);
            }
            self.rounds += 1;
            if self.rounds <= ROUNDS_DRAWN {
                rounds.push(html! {
                    (round::heading(summary, round))
                    @if let Some(why) = why_not_counted { p.note { (why) } }
                    div.round {
                        div.plans { (self.storeys(arena, summary, &story)) }
                        div.players {
                            (round::lives(arena, summary, round, &story))
                            (round::events(arena, summary, round, marks.all()))
                        }
                    }
                });
            }
        }
        damage.sort();
        damage.dedup();
        let remarks = Remarks {
            warnings: opened.warning().into_iter().chain(opened.other_rules()).collect(),
            damage: damage.iter().map(|damage| format!("{}: {damage}", opened.name)).collect(),
        };

        let file = without_folder(&opened.name);
        let folder = opened.name.len() - file.len();
        self.sections.push(html! {
            details.match open[self.sections.is_empty()] {
                summary { h2 { (summary.map_name) } " " span.note { (file) ", " (summary.time_of(summary.last_tick)) } }
                @for remark in remarks.warnings.iter().chain(&remarks.damage) { p.warning { (remark[folder..]) } }
                (timeline(arena, summary, marks.all()))
                (scores(summary))
                @for round in rounds { (round) }
            }
        });
        Ok(remarks)
    }

    fn storeys(&mut self, arena: &Arena, summary: &Summary, story: &Story) -> Markup {
        let plan = self.plan_of(arena);
        let layout = &self.plans[plan].1;
        html! {
            @for number in 0..layout.floors.len() {
                (Storey { layout, number, arena, summary, story }.drawn_on(&format!("plan-{plan}-{number}")))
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
                    (floor_plan(&format!("plan-{plan}-{storey}"), &FloorPlan::new(arena, &layout, storey)))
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
                meta name="generator" content=(ph_content::MAKER);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Prop Hunt: " (self.outline()) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(round::style_for_picking())) }
                svg width="0" height="0" { defs { @for (.., storeys) in &self.plans { (storeys) } } }
                h1 { "Prop Hunt " span.note { (self.outline()) } }
                @if !self.left_out.is_empty() {
                    details.warning open[self.left_out.len() <= FILES_UNFOLDED] {
                        summary { "Files left out: " (self.left_out.len()) }
                        ul { @for (file, why) in &self.left_out { li { (file) ": " (why) } } }
                    }
                }
                (self.totals.win_rates())
                (self.totals.best_disguises())
                p.note {
                    "On the floor plans, props' paths are solid and blue, and hunters' are dashed and orange. A circle is a hide, "
                    "larger the longer it lasted, and a cross is where somebody went out. Tick a player to see only theirs."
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
