//! How the connection is doing.

use std::time::Duration;

use eframe::egui::Align2;
use ph_player::Stats;

use super::Hud;
use crate::theme::PAPER;

impl Hud<'_> {
    /// All but the ping are over the whole `age` of the connection.
    pub(crate) fn network(&self, stats: &Stats, age: Duration) {
        let Stats { hull_checks, corrections, unexplained_corrections, ping, traffic, .. } = stats;
        let ping = ping.map_or("?".into(), |ping| ping.as_millis().to_string());
        let loss = 100.0
            * (1.0 - traffic.datagrams_received as f64 / traffic.datagrams_expected.max(1) as f64);
        let [down, up] = [traffic.bytes_received, traffic.bytes_sent]
            .map(|bytes| bytes as f64 / 1000.0 / age.as_secs_f64());
        let text = format!(
            "ping {ping} ms, loss {loss:.1}%\n\
             {down:.1} kB/s down, {up:.1} kB/s up\n\
             {corrections} corrections in {hull_checks} checks, \
             {unexplained_corrections} unexplained"
        );
        self.notice(Align2::LEFT_TOP, 0.0, &text, 14.0, PAPER);
    }
}
