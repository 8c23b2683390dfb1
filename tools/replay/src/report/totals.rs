//! What the rounds add up to: who wins where, and which disguises last.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use ph_content::{Winner, plain};
use ph_lockstep::Tick;
use ph_math::Fx;
use ph_recording::{RoundSummary, Time};
use ph_rules::{Arena, Cause, Side};

use super::disguises::Wearing;
use super::story::Story;

const DISGUISES_LISTED: usize = 12;

/// The map, and the two settings that an owner tunes it with.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Setup {
    map: String,
    hide_seconds: Fx,
    decoy_penalty: Fx,
}

#[derive(Clone, Copy, Default)]
struct Share {
    some: u64,
    of: u64,
}

#[derive(Default)]
struct Outcomes {
    /// Of the props, the hunters and neither.
    wins: [Share; 3],
    /// A round that is decided during the hide has none.
    seeks: u64,
    seek_ticks: u64,
    props_not_ready: Share,
    hunters_lost_to_decoys: Share,
}

#[derive(Default)]
pub(super) struct Totals {
    all: Outcomes,
    setups: BTreeMap<Setup, Outcomes>,
    /// By id and title.
    disguises: BTreeMap<(String, String), Wearing>,
    undisguised_finds: u32,
}

impl Share {
    fn add(&mut self, counts: bool) {
        self.some += u64::from(counts);
        self.of += 1;
    }

    fn with_its_counts(self) -> Markup {
        html! { (self) @if self.of > 0 { " " small { "(" (self.some) " of " (self.of) ")" } } }
    }
}

impl maud::Render for Share {
    fn render(&self) -> Markup {
        html! {
            @if self.of == 0 { "–" } @else { ((200 * self.some / self.of).div_ceil(2)) "%" }
        }
    }
}

fn time(ticks: u64) -> String {
    Time(Tick(ticks.try_into().unwrap_or(u32::MAX))).to_string()
}

impl Outcomes {
    fn add(&mut self, round: &RoundSummary, story: &Story) {
        let (Some(winner), Some(end)) = (round.winner, round.result_tick) else { return };
        for (wins, side) in self.wins.iter_mut().zip([Winner::Props, Winner::Hunters, Winner::Draw])
        {
            wins.add(side == winner);
        }
        if let Some(seek) = round.seek_tick {
            self.seeks += 1;
            self.seek_ticks += u64::from(end.since(seek));
        }
        for life in story.lives.values() {
            if let Some(was_ready) = life.was_ready {
                self.props_not_ready.add(!was_ready);
            }
            // A bot and the player who takes it over are one hunter.
            if life.side == Side::Hunters && life.taken_over.is_none() {
                let is_lost = life.ends.iter().any(|end| end.cause == Cause::Decoy);
                self.hunters_lost_to_decoys.add(is_lost);
            }
        }
    }

    /// On a narrow screen a row is a card, and each cell shows its own label.
    fn cells(&self) -> Markup {
        let [props, hunters, draws] = self.wins;
        html! {
            td data-label="Rounds" { (props.of) }
            td.split { div {
                @for (share, class) in [(props, "props"), (draws, "draw"), (hunters, "hunters")] {
                    i class=(class) style={ "flex:" (share.some) } {}
                }
            } }
            td.props data-label="Props" { (props) }
            td.hunters data-label="Hunters" { (hunters) }
            td data-label="Draws" { (draws) }
            td data-label="Mean seek" { (self.seek_ticks.checked_div(self.seeks).map_or("–".into(), time)) }
            td data-label="Props not ready" { (self.props_not_ready.with_its_counts()) }
            td data-label="Hunters lost to decoys" { (self.hunters_lost_to_decoys.with_its_counts()) }
        }
    }
}

impl Totals {
    pub(super) fn add(&mut self, arena: &Arena, round: &RoundSummary, story: &Story) {
        let setup = Setup {
            map: plain(arena.content().map.title()),
            hide_seconds: arena.settings().hide_seconds,
            decoy_penalty: arena.settings().decoy_penalty,
        };
        self.setups.entry(setup).or_default().add(round, story);
        self.all.add(round, story);
        for (kind, wearing) in &story.disguises.kinds {
            let prop = &arena.kind(*kind).prop;
            let total = self.disguises.entry((prop.id.clone(), plain(&prop.title))).or_default();
            total.times += wearing.times;
            total.ticks += wearing.ticks;
            total.finds += wearing.finds;
        }
        self.undisguised_finds += story.disguises.undisguised_finds;
    }

    pub(super) fn rounds_finished(&self) -> u64 {
        self.all.wins[0].of
    }

    pub(super) fn win_rates(&self) -> Markup {
        html! {
            h2 { "Who wins" }
            div.scroll { table #wins {
                tr {
                    th { "Map" } th { "Hide" } th { "Decoy cost" } th { "Rounds" } th {}
                    th.props { "Props" } th.hunters { "Hunters" } th { "Draws" }
                    th { "Mean seek" } th { "Props not ready" } th { "Hunters lost to decoys" }
                }
                @for (setup, outcomes) in &self.setups {
                    tr {
                        td.map { (setup.map) }
                        td data-label="Hide" { (setup.hide_seconds) " s" }
                        td data-label="Decoy cost" { (setup.decoy_penalty) }
                        (outcomes.cells())
                    }
                }
                @if self.setups.len() > 1 { tr.total { td.map colspan="3" { "All" } (self.all.cells()) } }
            } }
            p.note {
                "A prop is not ready if it is still moving, or has no disguise, when the seek begins. If many are, raise "
                code { "hide_seconds" } ". If hunters win most rounds and few fall to the furniture, raise "
                code { "decoy_penalty" } "; if many fall, lower it. Only whole rounds are counted."
            }
        }
    }

    pub(super) fn best_disguises(&self) -> Markup {
        let mut best: Vec<_> = self.disguises.iter().collect();
        best.sort_by_key(|(_, wearing)| Reverse(wearing.ticks / (u64::from(wearing.finds) + 1)));
        let (best, others) = best.split_at(best.len().min(DISGUISES_LISTED));
        html! {
            h2 { "The best disguises" }
            (disguise_table("disguises", best))
            @if !others.is_empty() {
                details { summary { (others.len()) " more" } (disguise_table("more-disguises", others)) }
            }
            @if self.undisguised_finds > 0 { p { "Props found with no disguise: " (self.undisguised_finds) } }
            p.note {
                "Only the seek counts. A find counts against the disguise that was hit first in the chase, or else the last one worn. "
                "They are ranked by the time in each, over one more than its finds."
            }
        }
    }
}

fn disguise_table(id: &str, rows: &[(&(String, String), &Wearing)]) -> Markup {
    html! {
        table.disguises id=(id) {
            tr { th { "Disguise" } th { "Worn" } th { "Found" } th { "Time in it" } th { "Time for each find" } }
            @for ((id, title), wearing) in rows {
                tr {
                    td { (title) " " small { (plain(id)) } } td { (wearing.times) } td { (wearing.finds) } td { (time(wearing.ticks)) }
                    td { (wearing.ticks.checked_div(wearing.finds.into()).map_or("never found".into(), time)) }
                }
            }
        }
    }
}
