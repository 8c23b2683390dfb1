//! Being asked to stop.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

/// The exit code, as shells report it.
pub const INTERRUPTED: i32 = 130;

/// Calls `stop`, on a thread of its own, for Ctrl+C and its like. A program can have only one.
pub fn on_stop(stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if IS_TAKEN.swap(true, Ordering::Relaxed) {
        return Err(io::Error::other("Ctrl+C is handled already"));
    }
    listen(stop)
}

/// A terminal that closes stops a program that was printing to it, and not one under `nohup`.
#[cfg(unix)]
fn listen(mut stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    let is_at_a_terminal = io::IsTerminal::is_terminal(&io::stdout());
    let listen = move || {
        signals
            .forever()
            .filter(|signal| *signal != SIGHUP || is_at_a_terminal)
            .for_each(|_| stop())
    };
    std::thread::Builder::new().name("signals".into()).spawn(listen).map(drop)
}

#[cfg(not(unix))]
fn listen(stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(stop).map_err(io::Error::other)
}
