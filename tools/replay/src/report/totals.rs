//! What the rounds add up to: who wins where, and which disguises last.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use ph_content::{Winner, plain};
use ph_lockstep::Tick;
use ph_math::Fx;
use ph_recording::{RoundSummary, Time};
use ph_rules::{Arena, Cause, Side};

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
    seek_ticks: u64,
    props_not_ready: Share,
    hunters_lost_to_decoys: Share,
}

#[derive(Default)]
struct Wearing {
    times: u32,
    ticks: u64,
    finds: u32,
}

#[derive(Default)]
pub(super) struct Totals {
    all: Outcomes,
    setups: BTreeMap<Setup, Outcomes>,
    /// By id and title.
    disguises: BTreeMap<(String, String), Wearing>,
}

impl Share {
    fn add(&mut self, counts: bool) {
        self.some += u64::from(counts);
        self.of += 1;
    }
}

impl maud::Render for Share {
    fn render(&self) -> Markup {
        html! {
            @if self.of == 0 { "–" } @else {
                span title={ (self.some) " of " (self.of) } { ((200 * self.some / self.of).div_ceil(2)) "%" }
            }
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
        self.seek_ticks += u64::from(end.since(round.seek_tick.unwrap_or(end)));
        for life in story.lives.values() {
            if let Some(was_ready) = life.was_ready {
                self.props_not_ready.add(!was_ready);
            }
            if life.side == Side::Hunters {
                self.hunters_lost_to_decoys
                    .add(life.end.is_some_and(|end| end.cause == Cause::Decoy));
            }
        }
    }

    fn cells(&self) -> Markup {
        let [props, hunters, draws] = self.wins;
        html! {
            td { (props.of) }
            td.split { div {
                @for (share, class) in [(props, "props"), (draws, "draw"), (hunters, "hunters")] {
                    i class=(class) style={ "flex:" (share.some) } {}
                }
            } }
            td { (props) } td { (hunters) } td { (draws) }
            td { (time(self.seek_ticks / props.of.max(1))) }
            td { (self.props_not_ready) }
            td { (self.hunters_lost_to_decoys) }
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
        for life in story.lives.values() {
            for (kind, ticks) in &life.worn {
                let prop = &arena.kind(*kind).prop;
                let wearing =
                    self.disguises.entry((prop.id.clone(), plain(&prop.title))).or_default();
                wearing.times += 1;
                wearing.ticks += u64::from(*ticks);
                wearing.finds += u32::from(life.was_found() && life.last_worn == Some(*kind));
            }
        }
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
                    tr { td { (setup.map) } td { (setup.hide_seconds) " s" } td { (setup.decoy_penalty) } (outcomes.cells()) }
                }
                @if self.setups.len() > 1 { tr.total { td colspan="3" { "All" } (self.all.cells()) } }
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
        html! {
            h2 { "The best disguises" }
            div.scroll { table #disguises {
                tr { th { "Disguise" } th { "Worn" } th { "Found" } th { "Time in it" } th { "Time for each find" } }
                @for ((id, title), wearing) in best.into_iter().take(DISGUISES_LISTED) {
                    tr {
                        td title=(plain(id)) { (title) } td { (wearing.times) } td { (wearing.finds) } td { (time(wearing.ticks)) }
                        td { (wearing.ticks.checked_div(wearing.finds.into()).map_or("never found".into(), time)) }
                    }
                }
            } }
            p.note { "Only the seek counts. They are ranked by the time in each, over one more than its finds." }
        }
    }
}
