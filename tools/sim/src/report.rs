//! What a run came to.

use std::fmt;
use std::time::Duration;

use ph_player::Stats;
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub clients: usize,
    pub hull_checks: u64,
    pub corrections: u64,
    pub unexplained_corrections: u64,
    /// The slowest. `None` if one never got in.
    pub join_seconds: Option<f64>,
    /// UDP payload, maps and recordings included: the mean for one client.
    pub down_bytes_per_second: f64,
    pub up_bytes_per_second: f64,
}

impl Report {
    /// From each client's figures, and when it got in.
    pub fn new(
        clients: impl ExactSizeIterator<Item = (Stats, Option<Duration>)>,
        length: Duration,
    ) -> Self {
        let mut report =
            Self { clients: clients.len(), join_seconds: Some(0.0), ..Self::default() };
        let client_seconds = clients.len() as f64 * length.as_secs_f64();
        for (stats, joined) in clients {
            report.hull_checks += stats.hull_checks;
            report.corrections += stats.corrections;
            report.unexplained_corrections += stats.unexplained_corrections;
            report.join_seconds = report
                .join_seconds
                .zip(joined)
                .map(|(slowest, joined)| slowest.max(joined.as_secs_f64()));
            report.down_bytes_per_second += stats.traffic.bytes_received as f64 / client_seconds;
            report.up_bytes_per_second += stats.traffic.bytes_sent as f64 / client_seconds;
        }
        report
    }

    pub fn is_sound(&self) -> bool {
        self.unexplained_corrections == 0 && self.join_seconds.is_some()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let join = self.join_seconds.map_or("never".into(), |seconds| format!("{seconds:.2} s"));
        writeln!(f, "{} clients; the slowest joined in {join}", self.clients)?;
        writeln!(
            f,
            "{} hull checks, {} corrections, {} unexplained",
            self.hull_checks, self.corrections, self.unexplained_corrections
        )?;
        write!(
            f,
            "{:.0} B/s down and {:.0} B/s up for each",
            self.down_bytes_per_second, self.up_bytes_per_second
        )
    }
}
