//! The table, in Markdown, a row at a time.

use std::hint::black_box;
use std::time::Instant;

const TRIES: usize = 5;

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    None,
    AtMost(f64),
    AtLeast(f64),
}

pub(crate) struct Table {
    pub misses: u32,
}

impl Table {
    pub(crate) fn begin() -> Self {
        println!("| Work | Measured | Aim |\n|---|---|---|");
        Self { misses: 0 }
    }

    pub(crate) fn row(&mut self, work: &str, value: f64, unit: &str, aim: Aim) {
        let (aim, is_met) = match aim {
            Aim::None => (String::new(), true),
            Aim::AtMost(most) => (format!("at most {most}"), value <= most),
            Aim::AtLeast(least) => (format!("at least {least}"), value >= least),
        };
        self.misses += u32::from(!is_met);
        // Three figures.
        let places = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
        let verdict = if is_met { "" } else { ": **missed**" };
        println!("| {work} | {value:.places$} {unit} | {aim}{verdict} |");
    }

    pub(crate) fn skip(&self, work: &str, why: &str) {
        println!("| {work} | not run: {why} | |");
    }
}

/// The median of a few tries.
pub(crate) fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [(); TRIES].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[TRIES / 2].as_secs_f64()
}
