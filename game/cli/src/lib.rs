//! What the programs share: reading their arguments, their exit codes, Ctrl+C, and files that are written whole
//! and never over something that matters.

mod arguments;
mod console;
mod output;
mod printable;
mod size;
mod stop;
mod verdict;

pub use arguments::arguments;
pub use console::let_go_of_own_console;
pub use output::{Kind, Output, check_place};
pub use printable::Printable;
pub use size::parse_size;
pub use stop::{INTERRUPTED, on_stop};
pub use verdict::{Faults, Verdict, unless_closed};

/// A path as it may be printed.
pub fn name_of(path: &std::path::Path) -> String {
    ph_content::plain(&path.to_string_lossy())
}

/// As `eprintln!`, but a reader that has gone away is no reason to panic.
#[macro_export]
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stderr(), $($words)*).unwrap_or(())
    }};
}
