//! A progress bar on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("this is a template"))
        .with_prefix(doing)
        .with_finish(ProgressFinish::AndClear)
}
