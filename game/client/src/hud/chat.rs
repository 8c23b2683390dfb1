//! Chat, the vote and toasts, over the picture.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align2, Area, Event, FontId, Key, Order, RichText, ScrollArea, TextFormat, Ui, vec2,
};
use ph_protocol::{Ballot, LONGEST_LINE, Line, tidy_words};
use ph_recording::Achievement;

use super::{Hud, plate_frame};
use crate::bindings::Command;
use crate::theme::{self, FAINT, GOLD, INK, PAPER};

const WIDTH: f32 = 350.0;
/// Clear of the health and the weapon.
const ABOVE_THE_FOOT: f32 = 184.0;
const FRESH_LINES: usize = 7;
const LEAST_WIDTH: f32 = 110.0;
/// The screen's margin, the plate's two, and a gap.
const AROUND: f32 = 48.0;
const BESIDE: &str = "beside the chat";

/// In this frame the chat is made narrow enough to be seen beside this.
pub(crate) fn keep_chat_left_of(context: &egui::Context, rect: egui::Rect) {
    let shown = (context.cumulative_pass_nr(), rect.left());
    context.data_mut(|data| data.insert_temp(egui::Id::unique(BESIDE), shown));
}

/// For a card of this width: the middle, or else the right, so as to leave room for the chat.
pub(crate) fn place_beside_the_chat(context: &egui::Context, width: f32) -> Align2 {
    let is_wide = context.content_rect().width() > width + 2.0 * (WIDTH + AROUND);
    if is_wide { Align2::CENTER_CENTER } else { Align2::RIGHT_CENTER }
}

/// A line that is being typed.
#[derive(Default)]
pub(crate) struct Draft {
    text: String,
    /// The key that opened the box is not for it.
    is_listening: bool,
}

/// A player's words follow their name. Only the server's are on gold, so nobody can pose as it.
fn show_line(ui: &mut Ui, line: &Line) {
    let mut job = LayoutJob::default();
    let plain = |colour| TextFormat::simple(FontId::proportional(15.0), colour);
    match line.from {
        Some(name) => job.append(&format!("{}:", tidy_words(name.as_str())), 0.0, plain(FAINT)),
        None => job.append(" Server ", 0.0, TextFormat { background: GOLD, ..plain(INK) }),
    }
    job.append(&line.text, 6.0, plain(if line.from.is_some() { PAPER } else { GOLD }));
    ui.add(egui::Label::new(job).wrap());
}

impl Hud<'_> {
    pub(crate) fn chat(&self, lines: &[&Line]) {
        if !lines.is_empty() {
            let fresh = &lines[lines.len().saturating_sub(FRESH_LINES)..];
            self.chat_area(false, |ui| self.scroll(ui, fresh.iter().copied()));
        }
    }

    /// Gives what to send, which may be nothing, once the box is to close.
    pub(crate) fn chat_box<'l>(
        &self,
        history: impl Iterator<Item = &'l Line>,
        draft: &mut Draft,
    ) -> Option<String> {
        self.chat_area(true, |ui| {
            self.scroll(ui, history);
            ui.add_space(4.0);
            theme::field(ui, &mut draft.text, "Say something, or /help", false).request_focus();
        });
        if let Some((end, _)) = draft.text.char_indices().nth(LONGEST_LINE) {
            draft.text.truncate(end);
        }
        let is_listening = std::mem::replace(&mut draft.is_listening, true);
        let closing = |event: &Event| match event {
            Event::Key { key: Key::Enter, pressed: true, repeat: false, .. } => {
                Some(draft.text.clone())
            }
            Event::Key { key: Key::Escape, pressed: true, .. } => Some(String::new()),
            _ => None,
        };
        self.ui.input(|input| input.events.iter().find_map(closing)).filter(|_| is_listening)
    }

    fn scroll<'l>(&self, ui: &mut Ui, lines: impl Iterator<Item = &'l Line>) {
        let height = 0.4 * self.screen.height();
        let area = ScrollArea::vertical().stick_to_bottom(true).max_height(height);
        area.min_scrolled_height(height).show(ui, |ui| lines.for_each(|line| show_line(ui, line)));
    }

    fn chat_area(&self, is_open: bool, contents: impl FnOnce(&mut Ui)) {
        let frame = self.ui.ctx().cumulative_pass_nr();
        let beside = self.ui.data(|data| data.get_temp::<(u64, f32)>(egui::Id::unique(BESIDE)));
        let edge = beside.filter(|(shown, _)| *shown == frame).map_or(f32::MAX, |(_, left)| left);
        let room = (edge - self.screen.left() - AROUND).max(LEAST_WIDTH);
        let area = Area::new(egui::Id::unique(("chat", is_open)))
            .pivot(Align2::LEFT_BOTTOM)
            .order(if is_open { Order::Foreground } else { Order::Background });
        area.fixed_pos(self.at(Align2::LEFT_BOTTOM, vec2(0.0, -ABOVE_THE_FOOT)))
            .interactable(is_open)
            .show(self.ui, |ui| {
                plate_frame().show(ui, |ui| {
                    ui.set_max_width(WIDTH.min(0.4 * self.screen.width()).min(room));
                    ui.spacing_mut().item_spacing.y = 2.0;
                    contents(ui);
                })
            });
    }

    /// Until the player has voted.
    pub(crate) fn ballot(&self, ballot: &Ballot) {
        if ballot.choices.iter().all(|choice| !choice.is_mine) {
            let when = if ballot.is_urgent {
                "The map is about to change"
            } else {
                "This is the last round here"
            };
            let text = format!("{when}. {} to vote", self.keys.name_of(Command::Vote));
            self.notice(Align2::LEFT_TOP, 96.0, &text, 15.0, GOLD);
        }
    }

    /// Who is talking, and why the player cannot.
    pub(crate) fn voices(&self, speakers: &[ph_rules::PlayerId], problem: Option<&str>) {
        let mut at = self.at(Align2::LEFT_TOP, vec2(0.0, 128.0));
        for &speaker in speakers {
            let text = if self.view.me == Some(speaker) {
                "You are talking".into()
            } else {
                format!("{} is talking", self.name_of(speaker))
            };
            at.y = self.plate(at, Align2::LEFT_TOP, &text, 15.0, PAPER).bottom() + 4.0;
        }
        if let Some(problem) = problem {
            self.plate(at, Align2::LEFT_TOP, problem, 15.0, theme::DANGER);
        }
    }

    pub(crate) fn toast(&self, earned: &Achievement) {
        self.panel("toast", Align2::LEFT_TOP, vec2(0.0, 0.0), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new("Achievement").size(13.0).color(FAINT));
            ui.label(RichText::new(earned.title).size(22.0).color(GOLD));
            ui.label(RichText::new(earned.task).size(14.0));
        });
    }
}
