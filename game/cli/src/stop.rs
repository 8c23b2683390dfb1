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

/// Windows calls the handler on a new thread for each event.
#[cfg(windows)]
#[allow(unsafe_code)]
fn listen(stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    use std::sync::Mutex;
    use windows_sys::Win32::Foundation::TRUE;
    use windows_sys::Win32::System::Console::{
        CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    static STOP: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);

    extern "system" fn handle(event: u32) -> BOOL {
        if let Ok(Some(stop)) = STOP.lock().as_deref_mut() {
            stop();
        }
        // After these, Windows ends the process as soon as the handler returns. While it has not,
        // the main thread has about five seconds to save and exit.
        if matches!(event, CTRL_CLOSE_EVENT | CTRL_LOGOFF_EVENT | CTRL_SHUTDOWN_EVENT) {
            loop {
                std::thread::park();
            }
        }
        TRUE
    }

    *STOP.lock().expect("nothing has used it yet") = Some(Box::new(stop));
    // SAFETY: the handler has the type that Windows expects, and may be called on any thread.
    match unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
