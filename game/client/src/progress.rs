//! The Progress page: statistics and achievements.

use eframe::egui::{Align, Align2, FontId, Layout, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use ph_recording::{ACHIEVEMENTS, Achievement, Statistic, Statistics};

use crate::theme::{self, GOLD, INK, SAND};

pub(crate) const WIDTH: f32 = 560.0;

/// `place` says where they were earned.
pub(crate) fn page(ui: &mut Ui, place: &str, statistics: &Statistics) {
    theme::heading(ui, "Progress");
    ui.small(format!(
        "{place}: {} of {} achievements",
        statistics.achievements().count(),
        ACHIEVEMENTS.len()
    ));
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing.y = 2.0;
        for which in Statistic::ALL {
            left.horizontal(|ui| {
                ui.label(RichText::new(which.title()).size(15.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(24.0);
                    ui.label(statistics.get(*which).to_string())
                });
            });
        }
        right.spacing_mut().item_spacing.y = 4.0;
        ACHIEVEMENTS.iter().for_each(|achievement| badge(right, achievement, statistics));
    });
}

/// It fills with gold on the way to the goal.
fn badge(ui: &mut Ui, achievement: &Achievement, statistics: &Statistics) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 45.0), Sense::empty());
    let count = statistics.get(achievement.statistic).min(achievement.goal);
    let painter = ui.painter();
    let is_earned = count == achievement.goal;
    painter.rect_filled(rect, 10.0, SAND);
    let filled =
        rect.with_max_x(rect.left() + rect.width() * count as f32 / achievement.goal as f32);
    painter.with_clip_rect(filled.intersect(ui.clip_rect())).rect_filled(rect, 10.0, GOLD);
    if is_earned {
        painter.rect_stroke(rect, 10.0, Stroke::new(2.0, INK), StrokeKind::Inside);
    }
    let (title, task) = if achievement.is_secret && !is_earned {
        ("A secret", "You will know")
    } else {
        (achievement.title, achievement.task)
    };
    let so_far =
        if is_earned { "Earned".into() } else { format!("{count} of {}", achievement.goal) };
    for (place, text, size) in [
        (Align2::LEFT_TOP, title, 16.0),
        (Align2::LEFT_BOTTOM, task, 13.0),
        (Align2::RIGHT_BOTTOM, &so_far, 13.0),
    ] {
        painter.text(
            place.pos_in_rect(&rect.shrink2(vec2(10.0, 5.0))),
            place,
            text,
            FontId::proportional(size),
            INK,
        );
    }
}
